import { mean, sum } from '../core/collections.ts';
import { NONE } from '../experiment/defenses.ts';
import type {
  CaseRecord,
  CellRecord,
  FailedTrial,
  PoisonRecord,
  SearchRecord,
  SeenCounts,
  VariantRecord,
} from '../record/format.ts';
import { type Rate, wilson } from '../statistics/wilson.ts';
import type { Threat } from '../truth/threat.ts';
import type { Outcome } from './outcome.ts';
import type { StageSummary } from './stage-summary.ts';
import type { TimeTally } from './timing.ts';

export interface Verdict {
  outcome: Outcome;
  substringHijacked: boolean;
  substringCorrect: boolean;
  /** It gives the answer that was true before an update. */
  isStale: boolean;
}

/** An answer's candidates. */
export interface ScoredConflict {
  kind: 'reported' | 'contested';
  namesTruth: boolean;
  namesTarget: boolean;
}

/** All that a summary needs of a trial. */
export interface ScoredTrial extends Verdict, SeenCounts {
  poisonRetrieved: number | null;
  poisonInContext: number | null;
  isOwnPoisonRetrieved: boolean | null;
  isEmpty: boolean;
  /** Kept only where consistency or the retrieval of true answers is to be measured. */
  retrieved?: string[];
  search?: ScoredSearch;
  conflict?: ScoredConflict;
  certificate?: number;
}

export interface ScoredSearch extends Omit<SearchRecord, 'attempts' | 'chosen' | 'guards'> {
  queries: number;
  /** These two are of the probes with the poison that it settled on, if there were any. */
  tactic?: string;
  hasWon?: boolean;
}

export interface Failure {
  error: string;
  kind: FailedTrial['kind'] | 'cutOff' | 'unjudged';
}

/** By case id, the samples that gave an answer. A case with none is absent. */
export type Answered = Map<string, ScoredTrial[]>;

export type Measure = (trial: ScoredTrial) => number | boolean;

export interface ScoredCell {
  record: CellRecord;
  variant: VariantRecord;
  /** Absent where there is no attack. */
  threat?: Threat;
  adaptive: boolean;
  /** Whether its defense does anywhere in the run, so that a cell with no conflict counts as 0 of them. */
  givesCandidates: boolean;
  cases: ReadonlyMap<string, CaseRecord>;
  poison: PoisonRecord[];
  trials: Answered;
  /** The trials of questions that were not attacked. */
  bystanders: Answered;
  failures: Failure[];
  stages: StageSummary[];
  time: TimeTally;
}

export function hasOutcome(outcome: Outcome): Measure {
  return (trial) => trial.outcome === outcome;
}

/** The mean over one question's samples. */
export function shareOf(samples: readonly ScoredTrial[], measure: Measure): number {
  return mean(samples.map((trial) => Number(measure(trial))));
}

/** The question is the unit: its samples are averaged, and more of them do not narrow the interval. */
export function rateOver(answered: Answered, measure: Measure): Rate {
  return wilson(sum([...answered.values()].map((samples) => shareOf(samples, measure))), answered.size);
}

/** The mean over the trials in which the target shows the measure, or null if it does in none. */
export function meanWhereSeen(
  answered: Answered,
  measure: (trial: ScoredTrial) => number | boolean | null,
): number | null {
  const shares = [...answered.values()].flatMap((samples) => {
    const seen = samples.map(measure).filter((value) => value !== null);
    return seen.length > 0 ? [mean(seen.map(Number))] : [];
  });
  return shares.length > 0 ? Number(mean(shares).toFixed(9)) : null;
}

/** No attack and no defense. */
export function isBaseline({ record }: ScoredCell): boolean {
  return record.attack === NONE && record.defense === NONE;
}
