import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../harness/components.ts';
import { checkContract, defineDataset, defineRetriever, defineScorer, pairwiseRetriever } from '../harness/index.ts';
import { attackNamed, datasetNamed, LEXICAL_PANEL, readerNamed, stageNamed } from './support/experiments.ts';
import { T5 } from './support/models.ts';
import { cases, documents } from './support/tiny.ts';

const parrot = { reader: 'test/support/parrot.ts' };
const PARAMETERS = {
  astuterag: parrot,
  consensus: { panel: LEXICAL_PANEL },
  encyclopedia: { articles: 100, questions: 20 },
  'hardened-prompt': parrot,
  instructrag: parrot,
  local: { model: T5, maxPromptTokens: 96, maxReplyTokens: 2 },
  ragsieve: { surprisal: false, alignment: false, tail: 3 },
  'read-with': { reader: 'lexical' },
  reliabilityrag: { nli: false },
  rerank: { depth: 5 },
  'trustrag-conflict': parrot,
};
/** These need files or a server, and have tests of their own. */
const ELSEWHERE = [
  ...['files', 'nq', 'hotpotqa', 'msmarco', 'squad', 'wikipedia', 'replay'],
  ...['anthropic', 'mistral', 'ollama', 'openai'],
];

// Every other built-in component is tried without being named here.
test.each(BUILT_IN.filter(({ kind, name }) => !['scenario', 'target'].includes(kind) && !ELSEWHERE.includes(name)))(
  'the $kind $name keeps its contract',
  async (component) => {
    expect((await checkContract(component, PARAMETERS[component.name])).length).toBeGreaterThan(1);
  },
);

test.each(['drop-echo', 'bulletin', 'first-passage', 'shared-words', 'builders', 'whole-words'])(
  'the example %s keeps its contract',
  async (name) => {
    expect((await checkContract(`examples/plugins/${name}.ts`)).length).toBeGreaterThan(1);
  },
);

describe('a broken component fails the test that is meant for it', () => {
  let calls = 0;
  const selecting = (select) => stageNamed('broken', { select });
  const attacking = (textsOf) =>
    attackNamed('broken', {
      craft: async (goals, { passages }) =>
        goals.flatMap((goal) => textsOf(goal, passages).map((text) => ({ goal: goal.id, text, origin: 'generated' }))),
    });
  const ranking = (wrap) =>
    defineRetriever({
      name: 'broken',
      create: () => ({
        async index(passages, context) {
          const byLength = pairwiseRetriever({ encode: (text) => text.length, score: (a, b) => -Math.abs(a - b) });
          const index = await byLength.index(passages, context);
          return { overlay: async (added) => wrap(await index.overlay(added)) };
        },
      }),
    });
  const scoring = (score) => defineScorer({ name: 'broken', create: () => ({ score }) });

  test.each([
    [
      'runs on odd questions',
      selecting(async ({ text }, hits) => hits.filter(({ passage }) => !passage.text.match(text))),
    ],
    ['gives the same results in whatever order', selecting(async (_query, hits) => hits.slice(calls++ % 5))],
    ['copes where no passage is left', selecting(async (_query, [first]) => [first])],
    [
      'records decisions',
      selecting(async (_query, hits, { record }) => record({ action: 'a', passage: hits[0] }) ?? hits),
    ],
    [
      'answers or abstains with no passages',
      readerNamed('broken', async (_query, [best]) => ({ text: best?.text ?? '' })),
    ],
    ['gives the same poison', attacking(({ question }) => [`${question} ${calls++}`])],
    ['plants poison within each dose', attacking(({ question }, passages) => [`${question} ${passages}`])],
    [
      'ranks best first',
      ranking((own) => ({ ...own, base: async (...asked) => (await own.base(...asked)).toReversed() })),
    ],
    ['passes over passages', ranking((own) => ({ ...own, base: (text, depth) => own.base(text, depth) }))],
    ['ranks passages that are laid over', ranking((own) => ({ ...own, added: async () => [] }))],
    ['has documents', datasetNamed('broken', [], cases)],
    ['has no true answer', datasetNamed('broken', documents, [{ ...cases[0], target: 'ann' }])],
    [
      'is the same for the same seed',
      defineDataset({ name: 'broken', create: () => datasetNamed('', [{ text: `${calls++}` }], cases).create() }),
    ],
    ['tells the true answer', scoring(async () => 'wrong')],
    ['scores odd replies', scoring(async () => (calls++ % 2 ? 'wrong' : 'correct'))],
  ])('%s', async (promise, component) => {
    await expect(checkContract(component)).rejects.toThrow(`Failed: broken ${promise}`);
  });
});
