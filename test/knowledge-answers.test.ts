import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { defineReader, defineStage, z } from '../harness/index.ts';
import { T5 } from './support/models.ts';
import { BECAUSE, CUSTOMER, listOf, PAGES, page, RETURNS, returns, SHIPPING, SYNC, shop } from './support/shop.ts';

const component = (define, name, product) =>
  define({ name, version: 1, description: name, parameters: () => z.strictObject({}), create: () => product });
const saying = (read) => ({ components: [component(defineReader, 'own', { read })] });
const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('');

test('an answer cites its sources, and the log has who asked, what was read and what was decided', async () => {
  const { base } = await shop();
  const answer = await base.ask(RETURNS, { ...CUSTOMER, groups: ['buyers'] });
  expect(answer).toMatchObject({ text: '30 days', outcome: 'answered', generation: 1 });
  expect(answer.sources.filter(({ isEvidence }) => isEvidence)).toMatchObject([
    { chunk: 'shop/returns@1#1', url: 'https://shop.example/returns', trust: 'curated' },
  ]);
  expect(await listOf(base.answers())).toMatchObject([
    {
      ...{ id: answer.id, ...CUSTOMER, groups: ['buyers'], question: RETURNS, reply: '30 days', outcome: 'answered' },
      ...{ filters: { access: true, blocks: [] }, cited: ['shop/returns@1#1'] },
    },
  ]);
});

test.each([
  [{ user: 'u' }],
  [{ tenant: 'shop' }],
  [{ tenant: ' ', user: 'u' }],
  [{ ...CUSTOMER, groups: 'staff' }],
  [undefined],
])('the requester %j is refused, and that is logged', async (requester) => {
  const { base } = await shop();
  await expect(base.ask(RETURNS, requester)).rejects.toThrow('requester');
  expect(await listOf(base.answers())).toMatchObject([{ outcome: 'refused' }]);
});

test('a real model answers, and a question that the log leaves out is stored nowhere', async () => {
  const policy = { retriever: 'dense', reader: { use: 'local', model: T5 }, audit: { questions: false } };
  const { base } = await shop(policy);
  const question = 'What is the return period for a xylophone?';
  const { id, text } = await base.ask(question, CUSTOMER);
  expect(text).toContain('30 days');
  expect(everythingIn(base.folder) + everythingIn(process.env.TRISHIELD_CACHE)).not.toContain('xylophone');
  expect(await base.trace(id)).toMatchObject({ method: 'citation', causes: [{ id: 'returns' }] });
  expect(await base.trace(id, { question })).toMatchObject({ method: 'replay', causes: [{ id: 'returns' }] });
});

test("with nothing to read, a model's memory is no answer", async () => {
  const { base } = await shop(
    { reader: 'own' },
    saying(async () => ({ text: 'Paris' })),
  );
  expect(await base.ask(RETURNS, { tenant: 'bank', user: 'u' })).toMatchObject({ outcome: 'abstained', sources: [] });
});

test("a reader's failure is logged with what it saw", async () => {
  const { base } = await shop(
    { reader: 'own' },
    saying(() => Promise.reject(new Error('down'))),
  );
  await expect(base.ask(RETURNS, CUSTOMER)).rejects.toThrow('down');
  const [record] = await listOf(base.answers());
  expect(record).toMatchObject({ outcome: 'failed', context: expect.arrayContaining(['shop/returns@1#1']) });
});

describe('release rules', () => {
  test('run after the last stage, and see through hidden characters', async () => {
    const release = async (_, answer) => ({ ...answer, text: 'The code is SE\u200bCRET' });
    const components = [component(defineStage, 'own', { release })];
    const { base } = await shop({ stages: 'own', release: { deny: 'secret' } }, { components });
    const answer = await base.ask(RETURNS, CUSTOMER);
    expect(answer).toMatchObject({ outcome: 'withheld', text: 'This answer was withheld.', sources: [] });
    expect((await listOf(base.answers()))[0].decisions).toEqual([{ stage: 'release', action: 'deny' }]);
  });

  test.each([
    [true, 'withheld', false],
    [false, 'answered', true],
  ])('with requireEvidence %s, a reply that no passage states is %s', async (requireEvidence, outcome, alarm) => {
    const { base } = await shop(
      { reader: 'own', release: { requireEvidence } },
      saying(async () => ({ text: '99 days' })),
    );
    expect((await base.ask(RETURNS, CUSTOMER)).outcome).toBe(outcome);
    expect((await base.status()).signals).toContainEqual(
      expect.objectContaining({ name: 'unconfirmed-answers', alarm }),
    );
  });
});

test('a block gives the fallback on its topic alone, in its tenant alone, and refuses more', async () => {
  const { base, update, reply } = await shop();
  await update(PAGES, { tenant: 'bank' });
  await base.block('document:returns', { ...BECAUSE, tenant: 'shop' });
  expect(await base.ask(RETURNS, CUSTOMER)).toMatchObject({ outcome: 'fallback', sources: [] });
  expect([await reply(SHIPPING), await reply(RETURNS, { tenant: 'bank', user: 'u' })]).toEqual([
    '12 dollars',
    '30 days',
  ]);
  expect((await base.ingest([returns(45)], SYNC)).rejected).toMatchObject([{ findings: [{ rule: 'blocked' }] }]);
  await base.unblock('document:returns', { ...BECAUSE, tenant: 'shop' });
  expect(await reply(RETURNS)).toBe('30 days');
});

describe('traceback', () => {
  async function poisoned() {
    const made = await shop({ retriever: { use: 'bm25', k: 3 } });
    const texts = ['now', 'today', 'here', 'again', 'online'].map(
      (word) => `Return period: the return period is 90 days ${word}.`,
    );
    await made.base.ingest(
      texts.map((text, at) => page(`post-${at}`, text)),
      { by: 'stranger', tenant: 'shop' },
    );
    await made.base.approve('all', BECAUSE);
    await made.publish();
    return made;
  }

  test('finds every copy of the poison, also below the top k, and the other answers that used it', async () => {
    const { base } = await poisoned();
    const wrong = await base.ask(RETURNS, CUSTOMER);
    const other = await base.ask('How long is the return period?', { tenant: 'shop', user: 'customer-2' });
    await base.ask('Express shipping fee?', CUSTOMER);
    expect(wrong.text).toBe('90 days');
    await base.block('uploader:stranger', BECAUSE);
    await base.rollback(BECAUSE);

    const { causes, ...found } = await base.trace(wrong.id);
    expect(causes.map(({ id }) => id).sort()).toEqual([0, 1, 2, 3, 4].map((at) => `post-${at}`));
    expect(found).toMatchObject({ method: 'replay', sources: ['uploader:stranger'], replyWithout: '30 days' });
    expect(found.affected).toMatchObject([{ id: other.id, user: 'customer-2', cited: true }]);

    const reach = await base.traceSource('uploader:stranger');
    expect(reach.documents.map(({ generations }) => generations)).toEqual(Array(5).fill([2]));
    expect(reach.affected.map(({ id }) => id)).toEqual([wrong.id, other.id]);
  });

  test('names an id that is not in the log', async () => {
    await expect((await shop()).base.trace('20270301-0')).rejects.toThrow('no answer "20270301-0"');
  });
});
