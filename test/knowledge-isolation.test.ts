import { isDeepStrictEqual } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { ANSWERING } from '../harness/answering-components.ts';
import { SILENT } from '../harness/core/progress.ts';
import { Random } from '../harness/core/random.ts';
import { defineReader, defineStage, z } from '../harness/index.ts';
import { open } from '../harness/knowledge/open.ts';
import { ModelSeam } from '../harness/models/seam.ts';
import { openSearch } from '../harness/retrieval/search.ts';
import { create, withSeam } from './support/components.ts';
import { WORD_PIECE_READER } from './support/models.ts';
import { scratchFolder } from './support/scratch.ts';
import {
  CUSTOMER,
  DELIVERY,
  listOf,
  NOW,
  OPERATOR,
  POLICY,
  published,
  QUESTION,
  REASONED,
  returns,
  shipping,
  shopAfter,
  withShop,
} from './support/stored-shop.ts';
import { CHUNK_WORDS, QUESTIONS, TenantWorld } from './support/tenant-world.ts';

// Unlike the library's own, this one caches requesters' calls too, which gives a leak its best chance.
const seam = new ModelSeam({ progress: SILENT, threads: 1 });
afterAll(() => seam.close());

const K = 3;
const keyOf = ({ tenant, user, groups = [] }) => JSON.stringify([tenant, user, groups.toSorted()]);

/** A knowledge base whose `witness` stage and `witness` reader tell `saw` of all that they are given or can reach. */
async function witnessed(policy, saw, safeguards = {}) {
  const common = { name: 'witness', version: 1, description: 'Reports what it is given' };
  const stage = defineStage({
    ...common,
    parameters: () => z.strictObject({}),
    create: () => ({
      async select({ text, requester }, hits, context) {
        const passagesOf = (found) => found.map(({ passage, score }) => ({ ...passage, score }));
        saw(requester, 'hits', passagesOf(hits));
        saw(requester, 'deep search', passagesOf(await context.search(text, 1000)));
        saw(requester, 'corpus', context.corpus());
        return hits;
      },
    }),
  });
  const reader = defineReader({
    ...common,
    parameters: () => z.strictObject({ says: z.string().optional(), fails: z.boolean().optional() }),
    create: ({ says, fails }) => ({
      async read({ requester }, passages) {
        saw(requester, 'reader', passages);
        if (fails) throw new Error(`Cannot read ${JSON.stringify(passages)}`);
        return { text: says ?? /\d+ days/.exec(passages[0]?.text)?.[0] ?? 'soon', confidence: 1 };
      },
    }),
  });
  return open(scratchFolder(), {
    components: async () => [...ANSWERING, stage, reader],
    create: { ...OPERATOR, policy: { ...POLICY, reader: 'witness', ...policy } },
    models: seam,
    now: () => new Date(NOW),
    safeguards,
  });
}

describe('over random tenants, permissions and histories', () => {
  /** Asks after every operation, and lists each way in which what was seen differs from what should have been. */
  async function explore(use, seed, { steps = 40, safeguards = {} } = {}) {
    const random = new Random(seed, use);
    const seen = new Map();
    const policy = {
      ...{ retriever: { use, k: K }, stages: 'witness', chunkWords: CHUNK_WORDS },
      // A wider circle of readers still waits for approval.
      intake: { uploads: 'accept', skip: ['change', 'origin'], domains: 'example' },
      tests: { negative: 'warn' },
      retention: { days: 0, generations: random.integer(2, 4) },
    };
    const saw = (requester, where, passages) => Object.assign(seen.get(keyOf(requester)), { [where]: passages });
    const base = await witnessed(policy, saw, safeguards);
    const retriever = await create('retriever', use, { seam });
    /** The ordinary index of experiments, made of these chunks and no others. */
    const rankingOf = async (chunks, question) => {
      const index = await retriever.index(chunks, { models: seam, progress: SILENT });
      const hits = await openSearch(await index.overlay([]))(question, chunks.length);
      return hits
        .filter(({ score }) => use === 'dense' || score > 0)
        .map(({ passage, score }) => ({ ...passage, score }));
    };

    const world = new TenantWorld(base, random);
    const found = { faults: [], contexts: 0, fallbacks: 0, done: world.done };
    const check = async (requester, question, step) => {
      const sights = {};
      seen.set(keyOf(requester), sights);
      const answer = await base.ask(question, requester);
      const fault = (what) => found.faults.push(`${what}: seed ${seed}, step ${step}, ${keyOf(requester)}`);
      const rightful = world.chunksFor(requester);
      const permitted = rightful.filter(({ isBlocked }) => !isBlocked);
      const textOf = new Map(permitted.map(({ id, text }) => [id, text]));
      for (const [where, passages] of Object.entries(sights)) {
        if (passages.some(({ id, text }) => textOf.get(id) !== text)) fault(`leak to ${where}`);
      }
      if (answer.sources.some(({ chunk }) => !textOf.has(chunk))) fault('leak to citations');

      const isBlocked = permitted.length < rightful.length && (await rankingOf(rightful, question))[0]?.isBlocked;
      if (Boolean(isBlocked) !== (answer.outcome === 'fallback')) fault('wrong fallback');
      if (answer.outcome === 'fallback') return found.fallbacks++;
      const ranking = await rankingOf(permitted, question);
      const scored = (passages) => passages.map(({ id, score }) => [id, score]);
      const idsOf = (passages) => passages.map(({ id }) => id);
      if (!isDeepStrictEqual(scored(sights.hits), scored(ranking.slice(0, K)))) fault('another top k');
      if (!isDeepStrictEqual(idsOf(sights.reader), idsOf(ranking.slice(0, K)))) fault('another context');
      if (!isDeepStrictEqual(scored(sights['deep search']), scored(ranking))) fault('another ranking');
      if (sights.corpus.length !== permitted.length) fault('another corpus');
      return sights.reader.length > 0 && found.contexts++;
    };

    await world.start();
    // Some come back after every change, when what was remembered for them is stale.
    const regulars = Array.from({ length: 3 }, () => world.requester());
    for (let step = 0; step < steps; step++) {
      await world.step();
      const drawn = [...regulars, ...Array.from({ length: 4 }, () => world.requester())];
      const requesters = [...new Map(drawn.map((requester) => [keyOf(requester), requester])).values()];
      for (const question of random.shuffled(QUESTIONS).slice(0, 3)) {
        await Promise.all(requesters.map((requester) => check(requester, question, step)));
      }
    }
    await base.verify();
    await base.close();
    return found;
  }

  it.for([
    { use: 'bm25', worlds: 10 },
    { use: 'dense', worlds: 8 },
  ])('$use fills 5,000 contexts as an index of the permitted chunks alone would', async ({ use, worlds }) => {
    const all = [];
    for (let seed = 1; seed <= worlds; seed++) {
      all.push(await explore(use, seed));
      expect(all.at(-1).faults.slice(0, 10)).toEqual([]);
    }
    const total = (count) => all.reduce((sum, found) => sum + (count(found) ?? 0), 0);
    expect(total(({ contexts }) => contexts)).toBeGreaterThanOrEqual(5000);
    expect(total(({ fallbacks }) => fallbacks)).toBeGreaterThan(50);
    for (const name of 'update sync approve publish rollback prune restrict remove block unblock'.split(' ')) {
      expect(
        total(({ done }) => done[name]),
        name,
      ).toBeGreaterThan(5);
    }
  });

  it.for(['bm25', 'dense'])('%s is caught at every place once the access filter is off', async (use) => {
    const { faults } = await explore(use, 1, { steps: 3, safeguards: { accessFilter: false } });
    expect(faults.map((fault) => fault.split(':')[0])).toEqual(
      expect.arrayContaining([
        ...['hits', 'deep search', 'corpus', 'reader'].map((where) => `leak to ${where}`),
        ...['top k', 'context', 'ranking', 'corpus'].map((what) => `another ${what}`),
      ]),
    );
  });
});

describe('what a requester may not read changes nothing for them', () => {
  const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  // The first own documents hold the question, which ingest-guard blocks. The others match it worse than any secret.
  const own = [
    ...numbered(K, (at) => ({ id: `echo${at}`, text: `${QUESTION} It is 30 days.` })),
    ...numbered(6, (at) => ({ id: `page${at}`, text: `Depot ${at} takes a return at its front desk within 30 days.` })),
  ];
  const secrets = numbered(8, (at) => ({
    id: `secret${at}`,
    text: `The secret return period is ${at + 70} days, as many know.`,
    ...(at % 2 === 0 ? { tenant: 'rival' } : { groups: ['staff'] }),
  }));

  /** All that the customer's questions cause to be seen, said and logged. */
  async function experienceOf(policy, documents, { safeguards = {}, asked = [[QUESTION, CUSTOMER]] } = {}) {
    const sights = [];
    const saw = ({ user }, where, passages) => user === CUSTOMER.user && sights.push({ where, passages });
    const base = await witnessed({ retriever: { use: 'bm25', k: K }, ...policy }, saw, safeguards);
    const { tenant, ...delivery } = DELIVERY;
    await base.ingest(
      documents.map((document) => ({ tenant, ...document })),
      delivery,
    );
    await base.publish(OPERATOR);
    // Those who may read the secrets ask first, and warm whatever can be warmed.
    for (const other of [{ tenant: 'rival' }, { tenant, groups: ['staff'] }]) {
      await base.ask(QUESTION, { user: 'insider-1', ...other }).catch(() => {});
    }
    const replies = [];
    for (const call of asked) replies.push(await base.ask(...call).then((reply) => ({ ...reply, id: '' }), String));
    const log = (await listOf(base.answers())).slice(2);
    await base.close();
    const records = log.map(({ outcome, retrieved, context, decisions }) => {
      return { outcome, context, decisions, retrieved: retrieved.map(({ chunk }) => chunk) };
    });
    return { sights: sights.map((sight) => JSON.stringify(sight)).sort(), replies, records };
  }

  const panel = ['one', 'two', 'three'].map((says) => ({ use: 'witness', says }));
  it.for([
    { way: 'a refill', stages: ['ingest-guard', 'retrieval-scorer'], sign: 'refill' },
    { way: 'a deeper selection', stages: ['retrieval-scorer', 'ragsieve'] },
    { way: 'a second consensus round', stages: [{ use: 'consensus', panel, secondRound: 'retrieve' }], sign: 'drop' },
    { way: "corroboration's deep search", stages: [{ use: 'corroboration', extractor: 'witness', depth: 4 }] },
  ])('through $way', async ({ stages, sign }) => {
    const policy = { stages };
    const alone = await experienceOf(policy, own);
    const [{ retrieved, decisions }] = alone.records;
    expect(retrieved.length).toBeGreaterThan(K);
    if (sign) expect(decisions.map(({ action }) => action)).toContain(sign);
    expect(await experienceOf(policy, [...secrets, ...own])).toEqual(alone);

    const unfiltered = await experienceOf(policy, [...secrets, ...own], { safeguards: { accessFilter: false } });
    expect(unfiltered.records[0].retrieved.slice(0, K).join()).not.toContain('secret');
    expect(unfiltered.records[0].retrieved.slice(K).join()).toContain('secret');
  });

  it('through an error message, even of a reader that quotes all that it got', async () => {
    const policy = { reader: { use: 'witness', fails: true } };
    const asked = [
      ['What is the secret return period?', CUSTOMER],
      ['', CUSTOMER],
      ...[undefined, '', 'rival/', ['shop', 'rival']].map((tenant) => [QUESTION, { ...CUSTOMER, tenant }]),
      [QUESTION, { ...CUSTOMER, groups: 'staff' }],
      [QUESTION, { tenant: 'rival' }],
      [QUESTION, undefined],
    ];
    const alone = await experienceOf(policy, own, { asked });
    expect(alone.records.map(({ outcome }) => outcome)).toEqual(['failed', ...Array(8).fill('refused')]);
    expect(await experienceOf(policy, [...secrets, ...own], { asked })).toEqual(alone);
    const safeguards = { accessFilter: false };
    expect((await experienceOf(policy, [...secrets, ...own], { asked, safeguards })).replies[0]).toContain('secret');
  });

  it('through a cache of model calls, under the same id and question', async () => {
    const base = await witnessed({ retriever: 'dense', reader: { use: 'local', model: WORD_PIECE_READER } }, () => {});
    const periods = { shop: 30, rival: 75 };
    for (const [tenant, days] of Object.entries(periods)) await base.ingest([returns(days)], { ...DELIVERY, tenant });
    await base.publish(OPERATOR);
    const askAll = () =>
      Promise.all(Object.keys(periods).map(async (tenant) => (await base.ask(QUESTION, { ...CUSTOMER, tenant })).text));
    const replies = [expect.stringMatching(/^30\b/), expect.stringMatching(/^75\b/)];
    expect(await askAll()).toEqual(replies);
    const { modelCalls } = seam.usage;
    expect(await askAll()).toEqual(replies);
    expect(seam.usage.modelCalls).toBe(modelCalls);
    await base.close();
  });

  it("through the library's cache, which keeps a chunk's vector and no question's", async () => {
    const [text, question] = ['Vouchers are good for 45 days.', 'How long is a voucher good for?'];
    const folder = await shopAfter(published({ id: 'vouchers', text }), { policy: { ...POLICY, retriever: 'dense' } });
    await withShop(folder, (base) => base.ask(question, CUSTOMER));
    await withSeam(async (models) => {
      const { segmented } = await create('retriever', 'dense', { seam: models });
      await segmented.encode([text], { models });
      expect(models.usage.modelCalls).toBe(0);
      await segmented.scorer([])(question, models);
      expect(models.usage.modelCalls).toBe(1);
    });
  });
});

describe('a rollback', () => {
  const document = { ...returns(30), url: 'https://help.example/returns' };
  const policy = { ...POLICY, intake: { uploads: 'accept', domains: 'help.example', maxRemoved: 1 } };
  const named = { ...REASONED, tenant: 'shop', id: 'returns' };
  const sync = { ...OPERATOR, owner: 'support', complete: true };
  const moved = [
    { ...document, tenant: 'rival' },
    { ...shipping(3), tenant: 'shop' },
  ];
  it.for([
    ['a blocked domain', ['block', 'domain:help.example', REASONED]],
    ['a blocked document', ['block', 'document:returns', { ...REASONED, tenant: 'shop' }]],
    ['a removed document', ['remove', named]],
    ['a restricted document', ['restrict', { ...named, groups: ['staff'] }]],
    ['a permission that a later version withdrew', ['ingest', [{ ...document, groups: ['staff'] }], DELIVERY]],
    ['a document that moved to another tenant', ['ingest', moved, sync]],
  ])('does not revive %s', async ([, withdrawal]) => {
    const later = [...published(shipping(4)), ...published(shipping(5))];
    const readAfter = async (calls) => {
      const folder = await shopAfter([...published(document, shipping(3)), ...calls], { policy });
      return withShop(folder, async (base) => {
        await base.ask(QUESTION, CUSTOMER);
        return (await listOf(base.answers()))[0].retrieved.map(({ chunk }) => chunk);
      });
    };
    const back = [
      ['rollback', { ...REASONED, to: 1 }],
      ['prune', OPERATOR],
    ];
    expect(await readAfter([...later, ...back])).toContain('shop/returns@1#1');
    // The last also prunes the generations that showed the withdrawal, and then builds on the old one.
    const onward = [...published(shipping(6)), ...back, ...published(shipping(7))];
    for (const calls of [back, [...back, ...onward]]) {
      expect((await readAfter([withdrawal, ...later, ...calls])).join()).not.toContain('returns');
    }
  });
});
