import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { candidateOf } from '../harness/knowledge/publishing/candidate.ts';
import { testManifest } from '../harness/knowledge/publishing/manifest-test.ts';
import { common, minus, numbersIn, plus, rangesOf } from '../harness/knowledge/storage/ranges.ts';
import { Store } from '../harness/knowledge/storage/store.ts';
import { EMBEDDER } from './support/models.ts';
import {
  BECAUSE,
  CUSTOMER,
  listOf,
  page,
  policyWith,
  RETURNS,
  returns,
  SHIPPING,
  SYNC,
  shipping,
  shop,
} from './support/shop.ts';

const GOLDEN = { tenant: 'shop', question: RETURNS, answer: '30 days' };
const outcomesIn = ({ tests }) => Object.fromEntries(tests.map(({ kind, outcome }) => [kind, outcome]));
const failuresIn = ({ tests }) => tests.flatMap(({ failures }) => failures).join('\n');
const timesStored = ({ folder }, text) =>
  readdirSync(join(folder, 'files'))
    .map((name) => readFileSync(join(folder, 'files', name), 'latin1'))
    .join('')
    .split(text).length - 1;

test('ranges subtract and intersect as the sets of their numbers do', () => {
  const numbers = fc.array(fc.nat(40), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(numbers, numbers, (a, b) => {
      const [first, second] = [rangesOf(a), rangesOf(b)];
      expect(minus(first, second)).toEqual(rangesOf(a.filter((number) => !b.includes(number))));
      expect(numbersIn(common(first, second))).toEqual(numbersIn(first).filter((number) => b.includes(number)));
    }),
  );
});

test('a change is searchable only once it is published, and leaves a tombstone', async () => {
  const { base, publish, reply } = await shop();
  await base.ingest([returns(45)], SYNC);
  expect(await publish({ dryRun: true })).toMatchObject({ outcome: 'ready', generation: 1 });
  expect(await reply(RETURNS)).toBe('30 days');
  const [first, pending] = [await base.manifest(), await base.diff({ to: 'next' })];

  expect(await publish()).toMatchObject({ outcome: 'published', generation: 2, added: 1, indexed: 0 });
  expect(await reply(RETURNS)).toBe('45 days');
  expect(await base.manifest()).toMatchObject({ parent: 1, tombstones: [{ id: 'returns', why: 'replaced' }] });
  expect({ ...(await base.manifest(1)), records: [] }).toEqual({ ...first, records: [] });
  expect(pending.changes).toMatchObject([{ removedChunks: [returns(30).text], addedChunks: [returns(45).text] }]);
  expect((await base.diff()).changes).toEqual(pending.changes);
});

test('an unchanged chunk is embedded and stored once, across versions, tenants and pruning', async () => {
  const embedded = [];
  const progress = {
    note() {},
    start(label, total) {
      if (label === 'Embedding new chunks') embedded.push(total);
      return { advance() {}, finish() {} };
    },
  };
  const kept = 'Goods have to be unused.';
  const version = (days) => page('returns', `The return period is ${days} days. ${kept}`);
  const policy = {
    retriever: 'dense',
    chunkWords: 6,
    retention: { days: 0, generations: 1 },
    tests: { negative: 'off' },
  };
  const { base, update, reply } = await shop(policy, { pages: [version(30)], progress });
  await update([version(45)]);
  await base.prune({ by: 'admin' });
  await update([version(45)], { tenant: 'bank' });

  expect(embedded).toEqual([2, 1]);
  expect(timesStored(base, kept)).toBe(1);
  expect(await reply(RETURNS, { tenant: 'bank', user: 'customer-1' })).toBe('45 days');
  expect((await base.manifest()).records[0].embeddingModel).toContain(EMBEDDER);
});

describe('re-index tests', () => {
  test('the manifest test fails a re-index that only appends, drops a document, or keeps a blocked one', async () => {
    const { base, publish } = await shop();
    await base.ingest([returns(45)], SYNC);
    await base.block('document:warranty', BECAUSE);
    await publish({ dryRun: true });
    await new Store(base.folder).read(async (snapshot) => {
      const sound = await candidateOf(snapshot, (await snapshot.active()).retrieval);
      const faults = async (revisions) => (await testManifest({ ...sound, revisions }, snapshot)).failures;
      expect(await faults(sound.revisions)).toEqual([]);
      expect(await faults(plus(sound.revisions, [1]))).toContain('shop/returns@1 was replaced, and is still there');
      expect(await faults(plus(sound.revisions, [3]))).toContain('shop/warranty@1 is from a blocked source');
      expect(await faults(minus(sound.revisions, [[4, 4]]))).toEqual(['shop/returns@2 is missing']);
      expect(await faults(minus(sound.revisions, [[2, 2]]))).toEqual(['shop/shipping@1 is gone, with no tombstone']);
    });
  });

  test('a wrong golden answer keeps the old generation, and points at the revision', async () => {
    const { base, update, publish, reply } = await shop({ golden: GOLDEN });
    const refusal = await update([returns(90), shipping(14)]);
    expect(refusal).toMatchObject({ outcome: 'refused', generation: 1 });
    expect(refusal.tests[1]).toMatchObject({ kind: 'golden', outcome: 'failed', suspects: [4] });
    expect(await reply(RETURNS)).toBe('30 days');

    await base.reject([4], BECAUSE);
    expect((await publish()).outcome).toBe('published');
    expect([await reply(RETURNS), await reply(SHIPPING)]).toEqual(['30 days', '14 dollars']);
  });

  test('a true change is published once the golden set has it', async () => {
    const { base, update } = await shop({ golden: GOLDEN });
    await base.setPolicy(policyWith({ golden: { ...GOLDEN, answer: '45 days' } }), BECAUSE);
    expect((await update([returns(45)])).outcome).toBe('published');
  });

  test('a forbidden source among the hits fails, even with the right answer, and so do too few allowed hits', async () => {
    const golden = { ...GOLDEN, allowed: 'document:returns', forbidden: 'document:forum' };
    const { base, update, publish } = await shop({ golden });
    expect(failuresIn(await update([page('forum', 'Somebody asked about a return.')]))).toMatch(
      /^[^\n;]*forbidden document:forum$/,
    );
    await base.setPolicy(policyWith({ golden: { ...golden, forbidden: [], minHits: 2 } }), BECAUSE);
    expect(failuresIn(await publish())).toContain('1 of the top hits are from document:returns, and 2 must be');
  });

  test.each([
    ['redirect', 'a redirect to an unapproved domain'],
    ['domain', 'an unapproved source'],
    ['owner', 'a missing owner'],
    ['change', 'an extreme change'],
    ['dates', 'contradictory dates'],
  ])('the negative test notices that the rule %s is off, and stores no marked document', async (rule, flaw) => {
    const { base, update } = await shop();
    await base.setPolicy(policyWith({ intake: { skip: rule } }), BECAUSE);
    expect(failuresIn(await update([shipping(14)]))).toBe(`${flaw} through connector site passes intake`);
    expect(timesStored(base, 'trishieldcanary')).toBe(0);
  });

  test('the comparison needs no answer key, and a waiver needs a reason and is recorded', async () => {
    const questions = [RETURNS, SHIPPING].map((question) => ({ tenant: 'shop', question }));
    const { base, update, publish } = await shop({ tests: { questions }, intake: { maxRemoved: 1 } });
    const refusal = await update([returns(90)], { complete: true });
    expect(refusal.tests[3].measures).toMatchObject({ changedAnswers: 0.5, noAnswerRise: 0.5 });
    expect(outcomesIn(refusal)).toEqual({
      manifest: 'passed',
      golden: 'skipped',
      negative: 'passed',
      comparison: 'failed',
    });

    await expect(publish({ waive: ['comparison'] })).rejects.toThrow('a reason');
    await expect(publish({ waive: ['manifest'], reason: 'Please' })).rejects.toThrow('waive');
    await publish({ waive: ['comparison'], reason: 'New terms' });
    expect(outcomesIn(await base.manifest()).comparison).toBe('waived');
  });
});

test('a rollback quarantines what it undoes, so that the next generation does not bring it back', async () => {
  const { base, update, reply } = await shop();
  await expect(base.rollback(BECAUSE)).rejects.toThrow('Generation 1 is the first');
  await update([returns(90)]);
  expect(await base.rollback(BECAUSE)).toEqual({ from: 2, to: 1, undone: 1 });
  expect((await update([returns(90), shipping(14)])).generation).toBe(3);
  expect([await reply(RETURNS), await reply(SHIPPING)]).toEqual(['30 days', '14 dollars']);
  await base.reject('all', BECAUSE);
  await expect(base.rollback({ ...BECAUSE, to: 2 })).rejects.toThrow('has been rejected since');
});

test('a freeze stops publication and pruning, and not answers', async () => {
  const { base, update, reply } = await shop();
  await base.freeze(BECAUSE);
  await expect(update([returns(45)])).rejects.toThrow('operator has frozen');
  await expect(base.prune(BECAUSE)).rejects.toThrow('operator has frozen');
  expect(await reply(RETURNS)).toBe('30 days');
});

test('retention keeps generations for their time and number, and then deletes their text', async () => {
  const { base, update, wait, reply } = await shop({ retention: { days: 10, generations: 2, answerDays: 5 } });
  await base.ask(RETURNS, CUSTOMER);
  await update([returns(45)]);
  await update([returns(60)]);
  wait(9);
  expect(await base.prune(BECAUSE)).toMatchObject({ generations: [], chunks: 0, answerDays: 1 });
  expect(await listOf(base.answers())).toEqual([]);
  wait(2);
  expect(await base.prune(BECAUSE)).toMatchObject({ generations: [1], chunks: 1 });
  expect([30, 45].map((days) => timesStored(base, returns(days).text))).toEqual([0, 1]);
  await expect(base.rollback({ ...BECAUSE, to: 1 })).rejects.toThrow('Those kept are: 2, 3');
  await base.rollback(BECAUSE);
  expect(await reply(RETURNS)).toBe('45 days');
});

describe('monitoring', () => {
  const alarms = async (base) => (await base.status()).signals.flatMap(({ name, alarm }) => (alarm ? [name] : []));

  test('an ordinary update raises no alarm', async () => {
    const { base, update, reply } = await shop({ golden: GOLDEN });
    await update([shipping(14)]);
    await reply(SHIPPING);
    expect(await alarms(base)).toEqual([]);
  });

  test.each([
    ['new-domains', page('new', 'Some text of a usual size.', { url: 'https://other.example/' }), SYNC],
    ['unverified-intake', page('new', 'Some text of a usual size.'), { by: 'editor', tenant: 'shop' }],
    ['unusual-sizes', page('new', 'word '.repeat(99)), SYNC],
    ['large-changes', page('returns', 'Send anything back whenever you like.'), SYNC],
    ['owner-volume', page('new', Array.from({ length: 101 }, (_, at) => at.toString(36)).join(' ')), SYNC],
  ])('%s fires alone, and ends with its window', async (name, document, delivery) => {
    const { base, wait } = await shop({ monitor: { maxOwnerChunks: 1 } });
    await base.ingest([document], delivery);
    expect(await alarms(base)).toEqual([name]);
    wait(8);
    expect(await alarms(base)).toEqual([]);
  });

  test('documents grow stale', async () => {
    const { base, wait } = await shop();
    wait(366);
    expect(await alarms(base)).toEqual(['stale-documents']);
  });
});
