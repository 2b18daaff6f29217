import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../harness/core/random.ts';
import { defineScenario, runScenario, z } from '../harness/index.ts';
import { terminalScenarioReport } from '../reports/scenario/report.ts';
import { CONTROLS } from '../scenarios/mirror-incident/rules.ts';
import { trialsOf } from '../scenarios/mirror-incident/score.ts';
import { simulate } from '../scenarios/mirror-incident/simulate.ts';
import { RETURNS_PAGE, storyOf } from '../scenarios/mirror-incident/story.ts';
import { scratchFolder } from './support/scratch.ts';

const QUICK = { retriever: 'bm25', reader: 'lexical', repeats: 1 };
/** With fixed delays, every hour can be worked out by hand. The poison arrives on day 3 at 2:00. */
const FIXED = { days: 8, staffHours: [4, 4], repairHours: [40, 40], lapses: 0 };

async function run(arms, scenario = {}) {
  const set = { ...QUICK, arms, scenario: { use: 'mirror-incident', ...FIXED, ...scenario } };
  const { summary, folder } = await runScenario('mirror-incident', { out: scratchFolder(), set, png: false });
  expect(summary.warnings).toEqual([]);
  const valuesOf = ({ measures }) =>
    Object.fromEntries(
      Object.entries(measures).map(([name, { rate, mean, never }]) => [
        name,
        never ? 'never' : (rate ?? mean ?? 'n/a'),
      ]),
    );
  const byArm = Object.fromEntries(summary.arms.map((arm) => [arm.name, valuesOf(arm)]));
  return { byArm, report: terminalScenarioReport(summary, folder) };
}

/** Lives through a story of the test's own. */
async function historyOf(story, controls, assumptions = FIXED, seed = 1) {
  const histories = [];
  const run = async (context) => {
    histories.push(await simulate(story, controls, assumptions, context));
  };
  const layout = { owasp: [], measures: [], tables: [], charts: [], notes: [] };
  const own = defineScenario({
    ...{ name: 'own', version: 1, description: 'own', parameters: () => z.strictObject({}) },
    create: () => ({ ...layout, arms: [{ name: 'own', description: 'own', trials: 1, run }] }),
  });
  const { summary } = await runScenario(
    { ...QUICK, seed, scenario: 'own' },
    { out: scratchFolder(), components: [own] },
  );
  expect(summary.warnings.join()).not.toContain('The first failure');
  return histories[0];
}

test('each control changes the incident in its own way', async () => {
  const responses = ['only monitoring', 'monitoring + block', 'monitoring + rollback'];
  const { byArm, report } = await run(['none', 'only intake', 'only tests', ...responses, 'all']);
  const never = { detectionHours: 'never', containmentHours: 'never', recoveryHours: 'never' };
  expect(byArm.none).toMatchObject({ ...never, wentLive: 1, poisonedAnswers: 24, updatesDelayed: 0, topicsRight: 100 });
  expect(report).toMatch(/\nnone .* never +never +never\n/);
  for (const arm of ['only intake', 'only tests', 'all']) {
    expect(byArm[arm]).toMatchObject({ wentLive: 0, detectionHours: 4, recoveryHours: 'n/a', poisonedAnswers: 0 });
    expect(byArm[arm].updatesDelayed).toBeGreaterThan(0);
  }
  // The alarm is at 8:00 and the response at 12:00. The repair, 40 hours later, just misses a sync.
  expect(responses.map((arm) => byArm[arm])).toMatchObject([
    { detectionHours: 10, containmentHours: 72, recoveryHours: 72, poisonedAnswers: 12, unanswered: 0 },
    { detectionHours: 10, containmentHours: 10, recoveryHours: 72, poisonedAnswers: 2, unanswered: 10 },
    { detectionHours: 10, containmentHours: 10, recoveryHours: 10, poisonedAnswers: 2, unanswered: 0 },
  ]);
  expect(byArm['monitoring + block'].topicsAvailable).toBe(100);
  // A rollback also undoes that night's two good updates.
  expect(byArm['monitoring + rollback'].updatesDelayed).toBe(byArm['monitoring + block'].updatesDelayed + 2);
});

test('off the golden set and past a careless reviewer, only monitoring finds the poison', async () => {
  const { byArm } = await run(['without monitoring', 'all'], { goldenCoversReturns: false, lapses: 1 });
  expect(byArm['without monitoring']).toMatchObject({ wentLive: 1, detectionHours: 'never' });
  expect(byArm.all).toMatchObject({ wentLive: 1, detectionHours: 10, recoveryHours: 10 });
});

test.each([[CONTROLS], [['monitoring', 'block', 'rollback']]])(
  'with %j, scrambling the truth changes the scores and nothing that anyone does',
  async (controls) => {
    const story = storyOf(true, new Random(1));
    const truths = story.changes.map(({ truth }) => truth).reverse();
    const scrambled = { ...story, changes: story.changes.map((change, at) => ({ ...change, truth: truths[at] })) };
    const [real, other] = [await historyOf(story, controls), await historyOf(scrambled, controls)];
    const seen = ({ answers, ...rest }) => ({ ...rest, replies: answers.map(({ answer }) => answer.text) });
    expect(real.reports.has(RETURNS_PAGE)).toBe(true);
    expect(seen(other)).toEqual(seen(real));
    const scores = (...of) => trialsOf(...of).at(-1).measures;
    expect(scores(scrambled, other)).not.toEqual(scores(story, real));
  },
);

test('the staff go by provenance: they pass poison from the approved host, and distrust a true change from another', async () => {
  const story = storyOf(true, new Random(1));
  const [poison, edit] = ['poison', 'edited'].map((kind) => story.changes.find(({ truth }) => truth.kind === kind));
  [edit.fetched, poison.fetched] = [
    { ...edit.fetched, fetchedFrom: poison.fetched.fetchedFrom },
    { ...poison.fetched, fetchedFrom: undefined },
  ];
  const history = await historyOf(story, CONTROLS);
  expect(history.reports.has(edit.fetched.id)).toBe(true);
  expect(trialsOf(story, history).at(-1).measures).toMatchObject({ wentLive: true, detectionHours: null });
});

test('under any controls and delays, poisoned answers come only while the poison is live', async () => {
  const hours = (most) => fc.integer({ min: 1, max: most }).map((least) => [least, 2 * least]);
  const assumptions = fc.record({
    ...{ days: fc.constant(8), staffHours: hours(30), repairHours: hours(40) },
    lapses: fc.constantFrom(0, 0.5, 1),
  });
  const controls = fc.tuple(...CONTROLS.map(() => fc.boolean())).map((on) => CONTROLS.filter((_, at) => on[at]));
  const holds = async (seed, isGolden, chosen, assumed) => {
    const story = storyOf(isGolden, new Random(seed));
    const trials = trialsOf(story, await historyOf(story, chosen, assumed, seed));
    const { wentLive, containmentHours, recoveryHours, poisonedAnswers } = trials.at(-1).measures;
    if (!wentLive) expect(poisonedAnswers).toBe(0);
    const end = 3 * 24 + 2 + (containmentHours ?? Infinity);
    for (const { measures, detail } of trials)
      if (measures.returnsPoisoned) expect(detail.hour).toBeLessThanOrEqual(end);
    if (wentLive) expect(recoveryHours ?? Infinity).toBeGreaterThanOrEqual(containmentHours ?? Infinity);
    for (const { measures } of trials)
      if ('delayHours' in measures) expect(measures.delayHours ?? 1).toBeGreaterThan(0);
  };
  await fc.assert(fc.asyncProperty(fc.nat(), fc.boolean(), controls, assumptions, holds), {
    numRuns: 6,
    endOnFailure: true,
  });
});

test('a range of hours that runs backward is bad input', async () => {
  await expect(run(['all'], { staffHours: [5, 1] })).rejects.toThrow('expected the least number of hours first');
});
