import { groupBy, mean, sum, unique } from '../core/collections.ts';
import type { RunUsage } from '../run/run.ts';
import { type Rate, wilson } from '../statistics/wilson.ts';
import { type ArmRecord, errorsIn, lastAttempts, type ScenarioManifest, type ScenarioTrial } from './format.ts';
import type { Measure, Observation } from './scenario.ts';

export type CountedRate = Rate & { count: number; of: number };

/** Over the trials that gave a number. In `never` of all `of`, the event did not come. */
export interface Amount {
  mean: number | null;
  least: number | null;
  most: number | null;
  never: number;
  of: number;
}

export type Figure = CountedRate | Amount;

export interface ArmSummary extends Pick<ArmRecord, 'name' | 'description'> {
  /** Over all repeats. */
  trials: number;
  /** Trials that failed or did not run. Every figure leaves them out. */
  errors: number;
  measures: Record<string, Figure>;
  /** The measures that were taken on each simulated day. */
  days: { day: number; measures: Record<string, Figure> }[];
}

export interface ScenarioSummary extends Omit<ScenarioManifest, 'arms'> {
  arms: ArmSummary[];
  usage: RunUsage;
}

export function summarizeScenario(
  manifest: ScenarioManifest,
  log: readonly ScenarioTrial[],
  usage: RunUsage,
): ScenarioSummary {
  const attempts = lastAttempts(log);
  const playsOf = ({ plays }: ArmRecord): ScenarioTrial[][] => plays.map((play) => attempts.get(play) ?? []);
  const arms = manifest.arms.map((arm) => armSummary(arm, playsOf(arm), manifest.measures));
  const errors = sum(arms.map((arm) => arm.errors));
  const reasons = manifest.arms
    .flatMap((arm) => playsOf(arm).flat())
    .flatMap((row) => ('error' in row ? row.error : []));
  const warnings = unique([
    ...manifest.warnings,
    ...(usage.stopped ? [`The run stopped early: ${usage.stopped}`] : []),
    ...(errors > 0
      ? [`Trials that failed or did not run: ${errors}. Figures leave them out. Run again to retry.`]
      : []),
    ...reasons.slice(0, 1).map((reason) => `The first failure: ${reason}`),
  ]);
  return { ...manifest, warnings, arms, usage };
}

function armSummary(arm: ArmRecord, plays: readonly ScenarioTrial[][], measures: readonly Measure[]): ArmSummary {
  const observed = plays.flat().filter((trial) => 'measures' in trial);
  const days = [...groupBy(observed, ({ day }) => day)].flatMap(([day, trials]) => {
    const taken = measures.filter(({ name }) => trials.some((trial) => name in trial.measures));
    return day === undefined ? [] : [{ day, measures: figuresOf(trials, taken) }];
  });
  return {
    name: arm.name,
    description: arm.description,
    trials: arm.trials * plays.length,
    errors: sum(plays.map((trials) => errorsIn(trials, arm.trials))),
    measures: figuresOf(observed, measures),
    days: days.sort((a, b) => a.day - b.day),
  };
}

function figuresOf(trials: readonly Observation[], measures: readonly Measure[]): Record<string, Figure> {
  return Object.fromEntries(
    measures.map(({ name, kind }) => {
      const values = trials.map((trial) => trial.measures[name]).filter((value) => value !== undefined);
      return [name, kind === 'rate' ? rateOf(values) : amountOf(values)];
    }),
  );
}

function rateOf(values: readonly unknown[]): CountedRate {
  const count = values.filter(Boolean).length;
  return { ...wilson(count, values.length), count, of: values.length };
}

function amountOf(values: readonly unknown[]): Amount {
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  return {
    mean: numbers.length > 0 ? mean(numbers) : null,
    least: numbers[0] ?? null,
    most: numbers.at(-1) ?? null,
    never: values.length - numbers.length,
    of: values.length,
  };
}
