import { groupBy } from '../core/collections.ts';
import type { FailedTrial, Manifest } from '../record/format.ts';
import type { Arm, Layout, Observation } from './scenario.ts';

export interface ArmRecord extends Omit<Arm, 'run'> {
  /** For each repeat, a hash of all that affects its trials. */
  plays: string[];
}

/** What the latest invocation set out to run. */
export interface ScenarioManifest extends Pick<Manifest, 'format' | 'name' | 'versions'>, Layout {
  scenario: string;
  settings: unknown;
  /** The models that were opened, and the settings that could only be decided then. */
  resolved: object[];
  captions: { retriever: string; reader: string };
  warnings: string[];
  arms: ArmRecord[];
}

/** A play is one arm, run once from start to end. */
export interface PlayPlace {
  play: string;
  arm: string;
  repeat: number;
  /** A target has state, so a play that did not finish starts again, as a new attempt. */
  attempt: number;
}

/** A failure with no `id` is that of the play itself. */
export type ScenarioTrial = PlayPlace & { day?: number } & (
    | (Observation & { id: string })
    | (FailedTrial & { id?: string })
  );

/** The trials of each play's last attempt. */
export function lastAttempts(log: readonly ScenarioTrial[]): Map<string, ScenarioTrial[]> {
  const plays = [...groupBy(log, ({ play }) => play)];
  return new Map(
    plays.map(([play, trials]) => [play, trials.filter(({ attempt }) => attempt === trials.at(-1)?.attempt)]),
  );
}

/** Trials that failed or never ran. A play that failed after its last trial has one all the same. */
export function errorsIn(trials: readonly ScenarioTrial[], expected: number): number {
  const failed = trials.filter((trial) => 'error' in trial).length;
  return Math.max(expected - (trials.length - failed), Math.min(failed, 1));
}
