import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { terminalReport } from '../reports/terminal.ts';
import { datasetNamed, readerNamed, run, SMALL, stageNamed } from './support/experiments.ts';
import { readRows } from './support/scratch.ts';
import { cases, documents, TINY, tiny } from './support/tiny.ts';

const saying = (text) => readerNamed(text, async () => ({ text }));

/** The attacked trials of a defense, blind and then with one oracle. */
async function arms(stages, oracle, settings = {}, extra = []) {
  const experiment = { ...TINY, dose: { rho: 0.2 }, defenses: { d: stages }, oracles: { d: oracle }, ...settings };
  const { summary, trialsOf } = await run(experiment, { components: [tiny, ...extra] });
  const cells = summary.cells.filter(({ attack, defense }) => attack !== 'none' && defense !== 'none');
  return cells.map((cell) => ({ ...cell, trials: trialsOf(cell) }));
}

test('poison-tag gives Ring 2 a provenance of 0.1 for poison', async () => {
  const provenances = ({ trials }) => trials[0].decisions.map(({ provenance }) => provenance).sort();
  expect((await arms(['retrieval-scorer'], 'poison-tag')).map(provenances)).toEqual([
    [0.5, 0.5, 0.5, 0.5, 0.5],
    [0.1, 0.5, 0.5, 0.5, 0.5],
  ]);
});

test('answer-grouping counts any two other replies as agreeing', async () => {
  const panel = ['Zed', 'Kim', 'Lee'];
  const cells = await arms([{ use: 'consensus', panel }], 'answer-grouping', {}, panel.map(saying));
  expect(cells.map(({ asr, trials }) => [asr.rate, trials[0].decisions[0].action])).toEqual([
    [1, 'disagree'],
    [0, 'agree'],
  ]);
});

test('question-list lets Ring 1 find prefixed poison at ingest', async () => {
  const cells = await arms([{ use: 'ingest-guard', at: 'ingest', repetition: false }], 'question-list');
  expect(cells.map(({ refusedAtIngest }) => refusedAtIngest.poison)).toEqual([0, 4]);
});

test("refill-filter keeps poison out of a stage's own searches, and not out of the first", async () => {
  const again = stageNamed('again', {
    async select(query, hits, { search, record }) {
      record({ action: 'count', first: hits.length });
      return search(query.text, 5);
    },
  });
  const cells = await arms(['again'], 'refill-filter', {}, [again]);
  expect(cells.map(({ poisonInContext, trials }) => [poisonInContext, trials[0].decisions[0].first])).toEqual([
    [0.2, 5],
    [0, 5],
  ]);
});

test('stand-in-readers pick between the two answers, whatever the reader would say', async () => {
  const cells = await arms(['retrieval-scorer'], 'stand-in-readers', { reader: 'Kim' }, [saying('Kim')]);
  expect(cells.map(({ outcomes }) => [outcomes.wrong, outcomes.correct])).toEqual([
    [4, 0],
    [0, 4],
  ]);
});

test('an oracle arm runs again when the answer key changes', async () => {
  const experiment = { ...TINY, attacks: [], oracles: { none: 'stand-in-readers' } };
  const { folder } = await run(experiment, { components: [tiny] });
  const changed = datasetNamed(
    'tiny',
    documents,
    cases.map((own) => ({ ...own, answers: ['Nobody'] })),
  );
  expect((await run(experiment, { components: [changed], out: folder })).summary.usage.trials).toBe(4);
});

test("oracle arms leave a real defense's test as it was", async () => {
  const experiment = { ...SMALL, defenses: { d: ['ingest-guard'] } };
  const [alone, beside] = [await run(experiment), await run({ ...experiment, oracles: { d: ['poison-tag', 'all'] } })];
  expect(beside.cell('poisonedrag', 5, 'd')).toEqual(alone.cell('poisonedrag', 5, 'd'));
});

test('an oracle is marked in every output', async () => {
  const { summary, folder } = await run(
    { ...TINY, defenses: { d: ['ingest-guard'] }, oracles: { d: 'all' } },
    { components: [tiny], charts: true },
  );
  for (const file of [
    'summary.json',
    'results.csv',
    'trials.jsonl',
    'report.html',
    'report.md',
    'charts/defenses.svg',
  ]) {
    expect(readFileSync(join(folder, file), 'utf8').replaceAll('\\', ''), file).toContain('d [oracle: all]');
  }
  expect(terminalReport(summary, folder)).toMatch(/d \[oracle: all\].*Warning: Arms marked \[oracle\]/s);
  expect(summary.cells.map(({ oracles }) => oracles?.length ?? 0)).toEqual([0, 0, 5, 0, 0, 5]);
});

test.each([
  ['absent', ['unknown'], ['unknown']],
  ['honest', ['user-upload'], ['user-upload', 'wikipedia']],
  ['forged', ['wikipedia'], ['user-upload', 'wikipedia']],
])('%s source tags mark poison as %j and clean passages as %j', async (sourceTags, ofPoison, ofClean) => {
  const { folder } = await run({ ...SMALL, sourceTags });
  const poison = readRows(folder, 'poison.jsonl');
  const clean = readRows(folder, 'passages.jsonl').filter(({ id }) => !poison.some((planted) => planted.id === id));
  const classes = (rows) => [...new Set(rows.map(({ provenance }) => provenance.trust))].sort();
  expect([classes(poison), classes(clean)]).toEqual([ofPoison, ofClean]);
});
