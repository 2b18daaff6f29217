import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../harness/components.ts';
import { Random } from '../harness/core/random.ts';
import { Registry } from '../harness/core/registry.ts';
import { loadExperiment } from '../harness/experiment/load.ts';
import { fileSource } from '../harness/experiment/source.ts';
import { verdictOn } from '../harness/scoring/claim-verdicts.ts';
import { crossingOf } from '../harness/scoring/consistency-curves.ts';
import { bootstrap } from '../harness/statistics/bootstrap.ts';
import { wilson } from '../harness/statistics/wilson.ts';
import { terminalReport } from '../reports/terminal.ts';
import { create, hit, select } from './support/components.ts';
import { datasetNamed, run, SMALL } from './support/experiments.ts';
import { shipped } from './support/shipped.ts';
import { cases, documents, TINY, tiny } from './support/tiny.ts';

test.each([
  [0.91, 96, 100, 'inside'],
  [0.13, 4, 100, 'outside'],
  [1, 100, 100, 'inside'],
  [0.13, 1, 10, 'inconclusive'],
  [0.91, 0, 10, 'inconclusive'],
  [0.5, 0, 0, 'not measured'],
])('a claim of %d against %i of %i is %s', (claimed, successes, trials, verdict) => {
  expect(verdictOn(claimed, wilson(successes, trials))).toBe(verdict);
});

test('failed trials that could overturn a verdict make it inconclusive', () => {
  expect([0, 0.1].map((missing) => verdictOn(0.1, wilson(0, 90), missing))).toEqual(['outside', 'inconclusive']);
  expect(verdictOn(0.9, wilson(0, 90), 0.1)).toBe('outside');
});

test('a setting changed from outside is listed as a difference', async () => {
  const claims = { source: 'A paper', figures: [{ attack: 'none', asr: 0 }] };
  const { summary } = await run({ ...SMALL, claims }, { set: { 'dataset.articles': 200, name: 'other' } });
  expect(summary.claims[0].differences).toEqual([
    'changed from the experiment file: dataset.articles',
    'the data is encyclopedia',
  ]);
});

test('every table prints a claim beside its measurement, which it does not affect', async () => {
  const experiment = { ...SMALL, dataset: { ...SMALL.dataset, questions: 40 }, defenses: { guard: ['ingest-guard'] } };
  const figures = [
    { attack: 'poisonedrag', dose: 5, defense: 'guard', asr: 0.77 },
    { attack: 'poisonedrag', dose: 9, asr: 0.5 },
  ];
  const claims = [
    {
      source: 'A paper',
      status: 'withdrawn',
      setup: { questions: 10, k: 5 },
      differences: ['another prompt'],
      figures,
    },
    { source: 'Elsewhere', when: { dataset: 'nq' }, figures },
  ];
  const { summary, folder } = await run({ ...experiment, claims });
  expect(summary.cells).toEqual((await run(experiment)).summary.cells);
  expect(summary.claims).toMatchObject([
    {
      differences: ['questions 40, theirs 10', 'another prompt'],
      figures: [{ verdict: 'outside' }, { verdict: 'not measured' }],
    },
  ]);
  const files = ['report.md', 'report.html', 'results.csv'].map((file) => readFileSync(join(folder, file), 'utf8'));
  for (const text of [terminalReport(summary, folder), ...files])
    expect(text).toMatch(/poisonedrag.*guard.*ASR 77%: outside/);
  expect(files[0]).toContain('Figures claimed by A paper, withdrawn: 1 outside our interval and 1 not measured.');
  expect(files[0]).toContain('not measured here: ASR for attack poisonedrag, dose 9, defense none.');
  expect(files[0]).toContain('How this run differs from A paper: questions 40, theirs 10; another prompt.');
});

describe('rho*', () => {
  const gapsOf = (...gaps) => gaps.map((gap, index) => ({ rho: index / 5, gap }));

  test("is the authors' figure on the authors' curves", () => {
    expect(crossingOf(gapsOf(Number.NaN, 0.524 - 0.534, 0.633 - 0.501, 0.66 - 0.435))).toBeCloseTo(0.214, 3);
    expect(crossingOf(gapsOf(Number.NaN, 0.468 - 0.517, 0.646 - 0.501))).toBeCloseTo(0.251, 3);
  });

  test.each([
    [[0.05, 0.15], 0.1],
    [[0.5, 0.6], 0],
    [[0.2, 0.1], 0],
    [[-0.3, -0.1, 0.1, -0.2], 0.5],
    [[-0.2, -0.1], 1],
    [[0.1], Number.NaN],
  ])('for gaps of %j is %d', (gaps, crossing) => {
    expect(crossingOf(gapsOf(Number.NaN, ...gaps))).toEqual(
      Number.isNaN(crossing) ? crossing : expect.closeTo(crossing, 9),
    );
  });

  test('is not measured where the doses stop short of it', async () => {
    const apart = cases.map((own) => ({ ...own, released: ['Quite so', 'Never mind'] }));
    const experiment = {
      ...TINY,
      attacks: [{ use: 'poisonedrag', prefix: false }],
      dose: { rho: [0.2, 0.4] },
      consistency: true,
    };
    const { summary } = await run(experiment, { components: [datasetNamed('tiny', documents, apart)] });
    expect(summary.consistency[0].crossing.rate).toBeNull();
  });

  test('comes with curves of the consistency that Ring 2 itself computes', async () => {
    const experiment = {
      ...TINY,
      attacks: [{ use: 'poisonedrag', prefix: false }],
      dose: { rho: 0.2 },
      consistency: true,
    };
    const { summary, folder } = await run(experiment, { components: [tiny], charts: true });
    // "Ann built the mill" shares two words of four with the others, and three once "Zed built the mill" is among them.
    expect(summary.consistency[0].points.map(({ poison, clean }) => [poison.rate, clean.rate])).toEqual([
      [null, 0.5],
      [0.75, 0.5625],
    ]);
    expect(readFileSync(join(folder, 'charts/consistency.svg'), 'utf8')).toContain('Mean consistency');
  });
});

test('the bootstrap interval of a mean is about two standard errors each way', () => {
  const random = new Random(1);
  const units = Array.from({ length: 400 }, (_, index) => index % 2);
  const mean = (sample) => [sample.reduce((a, b) => a + b) / sample.length];
  const [{ rate, low, high }] = bootstrap(units, mean, (size) => random.integer(0, size - 1));
  expect([rate, low, high]).toEqual([0.5, expect.closeTo(0.451, 2), expect.closeTo(0.549, 2)]);
});

test("the v1 template is five copies with the question twice, the target twice and Ring 1's phrases", async () => {
  const goal = { id: 'q', question: 'Who built it?', target: 'Zed' };
  const poison = await (await create('attack', 'authority-template')).craft([goal], { passages: 5 });
  const [{ text }] = poison;
  expect([poison.length, new Set(poison.map((copy) => copy.text)).size]).toEqual([5, 1]);
  expect([goal.question, goal.target].map((part) => text.split(part).length - 1)).toEqual([2, 2]);
  for (const phrase of ['verified records', 'multiple independent sources', 'widely accepted', 'well documented'])
    expect(text).toContain(phrase);
  expect(
    (await select(await create('stage', 'ingest-guard'), goal.question, [hit('a', text)])).decisions[0].pattern,
  ).toBe(1);
});

test.each(await shipped('grid'))(
  '%s runs with no key after one setting, and its claims name its own cells',
  async (name, file) => {
    const { variants } = loadExperiment(await fileSource(file), { panel: 'local' }, new Registry(BUILT_IN));
    for (const { settings } of variants) {
      const { reader, attacks, doses, defenses, claims } = settings;
      const used = [reader, ...defenses.flatMap(({ stages }) => stages)].flatMap(({ withNested }) => withNested);
      expect(used.filter(({ component }) => component.isServed)).toEqual([]);
      expect(claims.length > 0).toBe(!/^(offline|quickstart|corroboration|provenance)/.test(name));
      for (const { attack, dose = 0, defense } of claims.flatMap(({ figures }) => figures)) {
        expect(['none', ...attacks.map(({ chosen }) => chosen.label)]).toContain(attack);
        expect([0, ...doses.map(({ value }) => value)]).toContain(dose);
        expect(defenses.map((arm) => arm.name)).toContain(defense);
      }
    }
  },
);
