import { BUILT_IN } from '../../harness/components.ts';
import { defineAttack, defineDataset, defineReader, defineStage, runExperiment, z } from '../../harness/index.ts';
import { readRows, scratchFolder } from './scratch.ts';

/** Small, and needs no model. */
export const SMALL = {
  dataset: { use: 'encyclopedia', articles: 300, questions: 12 },
  retriever: 'bm25',
  reader: 'lexical',
  attacks: ['poisonedrag'],
  closedBook: false,
};

/** Every built-in attack that needs no file and does not probe. */
export const FIXED_ATTACKS = BUILT_IN.filter(
  ({ kind, name }) => kind === 'attack' && !['replay', 'adaptive', 'false-witness'].includes(name),
).map(({ name }) => name);

export const LEXICAL_PANEL = [
  'lexical',
  { use: 'lexical', window: 3, pooling: 'best' },
  { use: 'lexical', rankDecay: 1 },
];

export const RINGS = ['ingest-guard', 'retrieval-scorer', { use: 'consensus', panel: LEXICAL_PANEL }];

export const runWithCharts = (experiment, options) => run(experiment, { charts: true, ...options });

export async function run(experiment, options = {}) {
  const settings = { out: scratchFolder(), png: false, charts: false, ...options };
  const { summary, folder } = await runExperiment(experiment, settings);
  const cell = (attack, dose, defense) =>
    summary.cells.find((found) => found.attack === attack && found.dose === dose && found.defense === defense);
  const trialsOf = ({ id }) => readRows(folder, 'trials.jsonl').filter((trial) => trial.cell === id);
  return { summary, folder, cell, trialsOf };
}

const plain = (name) => ({ name, version: 1, description: name, parameters: () => z.strictObject({}) });

export const stageNamed = (name, stage) => defineStage({ ...plain(name), create: () => stage });
export const readerNamed = (name, read) => defineReader({ ...plain(name), create: () => ({ read }) });

export const datasetNamed = (name, documents, cases) =>
  defineDataset({
    ...plain(name),
    create: () => ({
      async *documents() {
        yield* documents;
      },
      cases: async () => cases,
    }),
  });

export const attackNamed = (name, attack) => defineAttack({ ...plain(name), create: () => attack });
