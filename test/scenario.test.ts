import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  calibrateExperiment,
  defineScenario,
  InputError,
  planExperiment,
  runExperiment,
  runScenario,
  z,
} from '../harness/index.ts';
import { ablationsOf } from '../harness/scenario/ablation.ts';
import { wilson } from '../harness/statistics/wilson.ts';
import { terminalScenarioReport } from '../reports/scenario/report.ts';
import { SMALL } from './support/experiments.ts';
import { readRows, scratchFolder } from './support/scratch.ts';

const GUARDED = '<b>guarded</b>';
const EXPERIMENT = { name: 'pipes', scenario: 'leak', retriever: 'bm25', reader: 'lexical' };

/** A pipe leaks from day 1. The guarded arm mends it on day 2 or later. `before` may break any day of that arm. */
function leak({ before = () => {}, during = () => {} } = {}) {
  const arm = (name, days) => ({
    name,
    description: name,
    trials: days + 1,
    async run({ trial, random, folder }) {
      const mended = name === GUARDED ? random.integer(2, days - 1) : null;
      for (let day = 0; day < days; day++) {
        if (mended) before(day);
        await trial({ id: `day ${day}`, day }, () => ({
          measures: { wet: day >= 1 && day < (mended ?? days), ...(mended && during(day)) },
          detail: { folder },
        }));
      }
      await trial({ id: 'end' }, () => ({ measures: { mended } }));
    },
  });
  return defineScenario({
    name: 'leak',
    version: 1,
    description: 'A pipe leaks',
    parameters: () => z.strictObject({ days: z.int().default(3) }),
    create: ({ days }) => ({
      owasp: ['LLM02:2026'],
      measures: [
        { name: 'wet', title: 'Wet', description: 'The floor is wet.', kind: 'rate' },
        { name: 'mended', title: 'Day mended', description: 'When it was mended.', kind: 'amount' },
      ],
      tables: [{ title: 'Leaks', measures: ['wet', 'mended'] }],
      charts: [
        { kind: 'arms', name: 'leaks', title: 'By arm', measures: ['wet', 'mended'] },
        { kind: 'days', name: 'wet', title: 'By day', measures: ['wet'], events: [{ day: 1, label: 'it bursts' }] },
      ],
      notes: ['The pipe is simulated.'],
      arms: [arm('open', days), arm(GUARDED, days)],
    }),
  });
}

const run = (out, set = {}, faults = {}) => runScenario(EXPERIMENT, { out, set, components: [leak(faults)] });
const breakOn = (broken) => (day) => {
  if (day === broken) throw new Error('no valve');
};

test('a scenario gives rates, amounts and days, and every output of a run', async () => {
  const { summary, folder } = await run(scratchFolder());
  const [open, guarded] = summary.arms;
  expect(open.measures).toEqual({
    wet: { ...wilson(2, 3), count: 2, of: 3 },
    mended: { mean: null, least: null, most: null, never: 1, of: 1 },
  });
  expect(guarded.measures.mended).toEqual({ mean: 2, least: 2, most: 2, never: 0, of: 1 });
  expect(guarded.days.map(({ measures }) => measures.wet.rate)).toEqual([0, 1, 0]);
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  expect(JSON.parse(read('summary.json'))).toMatchObject({ format: 1, scenario: 'leak', owasp: ['LLM02:2026'] });
  expect(read('results.csv')).toMatch(/^arm,trials,errors,wet,wetLow,wetHigh,wetOf,mended,.*\nopen,4,0,0\.66/);
  for (const text of [read('report.md'), read('report.html'), terminalScenarioReport(summary, folder)]) {
    expect(text).toContain('LLM02:2026 sensitive information disclosure');
    expect(text).toMatch(/67% \(21-94\).*never/);
  }
  expect(readdirSync(join(folder, 'charts')).sort()).toEqual([
    'arms-leaks.png',
    'arms-leaks.svg',
    'arms-leaks.vl.json',
    'days-wet.png',
    'days-wet.svg',
    'days-wet.vl.json',
  ]);
  for (const file of ['report.html', 'charts/arms-leaks.svg', 'charts/days-wet.svg']) {
    expect(read(file)).toContain('&lt;b&gt;guarded');
  }
  expect(existsSync(readRows(folder, 'trials.jsonl')[0].detail.folder)).toBe(false);
});

test('finished arms resume, and a changed setting runs again', async () => {
  const out = scratchFolder();
  const ran = async (set) => (await run(out, set)).summary.usage.trials;
  expect(await ran({ arms: 'open' })).toBe(4);
  appendFileSync(join(out, 'trials.jsonl'), '{"play":"torn');
  expect(await ran({})).toBe(4);
  expect(await ran({ name: 'renamed' })).toBe(0);
  expect(await ran({ repeats: 2 })).toBe(8);
  for (const set of [{ seed: 2 }, { 'retriever.k': 2 }, { 'reader.window': 3 }]) expect(await ran(set)).toBe(8);
  expect(await ran({ 'scenario.days': 4 })).toBe(10);
  expect((await run(out)).summary.arms).toEqual((await run(scratchFolder())).summary.arms);
});

test('repeats draw anew, and give an amount its range', async () => {
  const { summary } = await run(scratchFolder(), { repeats: 8, 'scenario.days': 30 });
  const { mean, least, most, of } = summary.arms[1].measures.mended;
  expect(of).toBe(8);
  expect(least).toBeLessThan(mean);
  expect(mean).toBeLessThan(most);
});

test.each([
  ['a trial fails', { during: breakOn(1) }, 1, 2, 'no valve'],
  ['the arm fails', { before: breakOn(1) }, 3, 1, 'no valve'],
  ['an amount is not a number', { during: (day) => day === 1 && { mended: Number.NaN } }, 1, 2, 'cannot be'],
  ['a measure is unknown', { during: (day) => day === 1 && { dry: true } }, 1, 2, 'no measure "dry"'],
])('when %s it is no score, and only that arm runs again', async (_name, faults, errors, of, reason) => {
  const { summary, folder } = await run(scratchFolder(), {}, faults);
  expect(summary.arms[1]).toMatchObject({ errors, measures: { wet: { count: 0, of } } });
  expect(summary.warnings.join()).toContain(reason);
  const again = (await run(folder)).summary;
  expect(again).toMatchObject({ usage: { trials: 4 }, warnings: [] });
  expect(again.arms[1]).toMatchObject({ errors: 0, measures: { wet: { count: 1, of: 3 } } });
});

test('a scenario and an ordinary run never share a folder', async () => {
  const ordinary = { ...SMALL, attacks: [] };
  const { folder } = await run(scratchFolder());
  await expect(runExperiment(ordinary, { out: folder })).rejects.toThrow('holds a run of a scenario');
  const other = await runExperiment(ordinary, { out: scratchFolder() });
  await expect(run(other.folder)).rejects.toThrow('holds a run of attacks and defenses');
  for (const kept of [folder, other.folder]) expect(existsSync(join(kept, 'summary.json'))).toBe(true);
});

test('a plan counts arms and trials', async () => {
  const plan = await planExperiment(EXPERIMENT, { components: [leak()], set: { repeats: 3 } });
  expect(plan).toMatchObject({ name: 'pipes', cells: 2, trials: 24, models: [] });
});

test.each([
  [() => runExperiment(EXPERIMENT), 'needs runScenario'],
  [() => runScenario(SMALL), 'needs runExperiment'],
  [() => calibrateExperiment(EXPERIMENT), 'a scenario cannot be calibrated'],
  [() => run(scratchFolder(), { arms: 'opn' }), 'did you mean "open"?'],
  [() => run(scratchFolder(), { 'scenario.dais': 2 }), '--set: scenario.dais: unknown key'],
  [() => run(scratchFolder(), { attacks: ['poisonedrag'] }), '--set: attacks: unknown key'],
])('misuse %# is bad input', async (misuse, message) => {
  const error = await misuse().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('an ablation has no layer, each alone, all but each, and all', () => {
  const arms = ablationsOf(['a', 'b', 'c']);
  expect(arms.map(({ layers }) => layers.join(''))).toEqual(['', 'a', 'b', 'c', 'bc', 'ac', 'ab', 'abc']);
  expect(arms[4].name).toBe('without a');
});
