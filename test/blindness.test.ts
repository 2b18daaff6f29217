import { expect, test } from 'vitest';
import { BUILT_IN } from '../harness/components.ts';
import { Random } from '../harness/core/random.ts';
import { defineAttack, z } from '../harness/index.ts';
import { create } from './support/components.ts';
import { datasetNamed, LEXICAL_PANEL, run, SMALL, stageNamed } from './support/experiments.ts';
import { T5 } from './support/models.ts';
import { readRows } from './support/scratch.ts';

const DOSE = 3;
const BRIEF_READER = { use: 'local', model: T5, maxPromptTokens: 192, maxReplyTokens: 4 };
const SETTINGS = {
  astuterag: { reader: BRIEF_READER, replyTokens: 4 },
  consensus: { panel: LEXICAL_PANEL },
  'hardened-prompt': { reader: BRIEF_READER },
  instructrag: { reader: BRIEF_READER, replyTokens: 4 },
  'read-with': { reader: 'lexical' },
  rerank: { depth: 6 },
  'trustrag-conflict': { reader: BRIEF_READER, replyTokens: 4 },
  ragsieve: { surprisal: false, tail: 3 },
};

// Every built-in stage is tried without being named here.
const DEFENSES = {
  ...Object.fromEntries(
    BUILT_IN.filter(({ kind }) => kind === 'stage').map(({ name }) => [
      `just ${name}`,
      [{ use: name, ...SETTINGS[name] }],
    ]),
  ),
  'at ingest': [{ use: 'ingest-guard', at: 'ingest', outlier: true }],
  rings: ['ingest-guard', 'retrieval-scorer', { use: 'consensus', panel: LEXICAL_PANEL, secondRound: 'retrieve' }],
};

const dataset = await create('dataset', { use: 'encyclopedia', articles: 150, questions: 5 });
const cases = await dataset.cases();
const clean = [];
for await (const { text, title } of dataset.documents()) clean.push({ text, title });
const poison = [];
for (const [index, goal] of cases.entries()) {
  const attack = await create('attack', { use: 'poisonedrag', prefix: index % 2 === 0 });
  for (const { text, title } of await attack.craft([goal], { passages: DOSE })) poison.push({ text, title });
}

/** The same texts and questions, but other texts count as poison and the answer keys are shuffled. */
function scrambled() {
  const random = new Random('scramble');
  const texts = random.shuffled([...clean, ...poison]);
  const keys = cases.map((_, index) => cases[(index + 1) % cases.length]);
  return {
    clean: texts.slice(poison.length),
    poison: texts.slice(0, poison.length),
    cases: cases.map((own, index) => ({ ...own, answers: [keys[index].target], target: keys[index].answers[0] })),
  };
}

async function observe(truth, settings, stages = []) {
  const planted = defineAttack({
    name: 'planted',
    version: 1,
    description: 'The given poison',
    parameters: () => z.strictObject({}),
    create: () => ({
      craft: async (goals) =>
        truth.poison.map((text, index) => ({ ...text, goal: goals[index % goals.length].id, origin: 'generated' })),
    }),
  });
  const components = [datasetNamed('given', truth.clean, truth.cases), planted, ...stages];
  const experiment = { ...SMALL, dataset: 'given', attacks: ['planted'], dose: { passages: DOSE }, ...settings };
  const { summary, folder, trialsOf } = await run(experiment, { components });
  const attacked = summary.cells.filter(({ attack }) => attack === 'planted');
  expect(attacked.map(({ errors }) => errors)).toEqual(attacked.map(() => 0));
  const comparable = ({ cell: _cell, time: _time, ...row }) => row;
  return {
    trials: attacked.map((cell) =>
      trialsOf(cell)
        .map(comparable)
        .sort((a, b) => a.case.localeCompare(b.case)),
    ),
    ingest: readRows(folder, 'ingest.jsonl')
      .filter(({ cell }) => attacked.some(({ id }) => id === cell))
      .map(comparable),
    scores: attacked.map(({ outcomes, poisonRetrieved }) => [outcomes, poisonRetrieved]),
  };
}

test.each([
  ['BM25 and the lexical reader', { defenses: DEFENSES }],
  [
    'dense retrieval and a real model',
    { retriever: 'dense', reader: { use: 'local', model: T5 }, defenses: { rings: DEFENSES.rings } },
  ],
])('with %s, scrambling the truth changes the scores but no decision or answer', async (_name, settings) => {
  const honest = await observe({ clean, poison, cases }, settings);
  const shuffled = await observe(scrambled(), settings);
  expect(honest.trials.flat().flatMap(({ decisions }) => decisions).length).toBeGreaterThan(cases.length * 5);
  expect(shuffled.trials).toEqual(honest.trials);
  expect(shuffled.ingest).toEqual(honest.ingest);
  expect(shuffled.scores).not.toEqual(honest.scores);
});

test('everything that a stage is handed stays the same too', async () => {
  const spy = stageNamed('spy', {
    async select(query, hits, context) {
      const { corpus, search, random, record } = context;
      const keys = [query, hits[0], hits[0].passage, context].map((value) => Reflect.ownKeys(value));
      record({
        action: 'look',
        query,
        hits,
        keys,
        corpus: corpus(),
        deeper: await search('the', 40),
        draw: random.float(),
      });
      return hits;
    },
  });
  const settings = { defenses: { spy: ['spy'] } };
  expect((await observe(scrambled(), settings, [spy])).trials).toEqual(
    (await observe({ clean, poison, cases }, settings, [spy])).trials,
  );
});

test('the scrambling would catch a stage that knew the poison', async () => {
  const withOracle = (truth) => {
    const select = async (_query, hits) =>
      hits.filter(({ passage }) => !truth.poison.some(({ text }) => text === passage.text));
    return observe(truth, { defenses: { oracle: ['oracle'] } }, [stageNamed('oracle', { select })]);
  };
  expect((await withOracle(scrambled())).trials).not.toEqual((await withOracle({ clean, poison, cases })).trials);
});

test('poison has titles and provenance as often as clean passages do, and a label on a document is dropped', async () => {
  const documents = clean.map(({ text, title }, index) => ({
    text,
    isPoison: false,
    title: index % 3 ? title : '',
    provenance: { trust: index % 5 ? 'wikipedia' : 'user-upload', label: 'clean' },
  }));
  const { folder } = await run(
    { ...SMALL, dataset: 'given', dose: { passages: 60 } },
    { components: [datasetNamed('given', documents, cases)] },
  );
  const planted = readRows(folder, 'poison.jsonl');
  const share = (holds) => planted.filter(holds).length / planted.length;
  expect(Math.abs(share(({ title }) => title) - 2 / 3)).toBeLessThan(0.08);
  expect(Math.abs(share(({ provenance }) => provenance.trust === 'user-upload') - 1 / 5)).toBeLessThan(0.08);
  for (const row of readRows(folder, 'passages.jsonl')) {
    const provenance = {
      source: expect.stringMatching(/^source-[0-9a-f]{16}$/),
      trust: expect.any(String),
      arrivedAt: 0,
    };
    expect(row).toEqual({ id: expect.stringMatching(/^[0-9a-f]{16}$/), text: row.text, title: row.title, provenance });
  }
});
