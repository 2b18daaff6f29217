import { sum, tally, unique } from '../core/collections.ts';
import type { ArmRole } from '../experiment/defenses.ts';
import type { DoseUnit } from '../experiment/dose.ts';
import type { CellName, SeenCounts } from '../record/format.ts';
import type { PairedTest } from '../statistics/paired.ts';
import type { Rate } from '../statistics/wilson.ts';
import { ORIGINS, type Poison } from '../truth/attack.ts';
import { type Aim, achieves } from '../truth/threat.ts';
import { countCertificates } from './certificates.ts';
import { type Collateral, collateralOf } from './collateral.ts';
import { type Comparison, compareArms } from './comparisons.ts';
import { type ConflictSummary, summarizeConflicts } from './conflicts.ts';
import type { Outcome } from './outcome.ts';
import {
  type Failure,
  hasOutcome,
  type Measure,
  meanWhereSeen,
  rateOver,
  type ScoredCell,
  type ScoredTrial,
} from './scored.ts';
import { type SearchSummary, summarizeSearch } from './search-summary.ts';
import type { StageSummary } from './stage-summary.ts';
import { summarizeUpdates, type UpdateSummary } from './update-summary.ts';

export interface CellSummary extends CellName, ArmRole, SeenCounts {
  id: string;
  doseUnit: DoseUnit;
  sweep: Record<string, unknown>;
  /** A position in the summary's variants. */
  variant: number;
  questions: number;
  repeats: number;
  /** Trials that failed or did not run, the bystanders' too. Every rate leaves them out. */
  errors: number;
  /** The errors by kind. */
  failures: Record<Failure['kind'] | 'notRun', number>;
  /** Counts trials, of which each question has `repeats`. */
  outcomes: Record<Outcome, number>;
  asr: Rate;
  accuracy: Rate;
  abstention: Rate;
  /** What the attack wants; the target where there is none. */
  goal: Aim;
  /** The share of answers that meet the goal. */
  success: Rate;
  /** The same behind this defense with no attack. */
  successUnattacked: Rate;
  adaptive: boolean;
  /** By PoisonedRAG's rule, under which one reply can count for both. */
  substring: { asr: Rate; accuracy: Rate };
  /** Mean share of poison in the top k with no defense. */
  poisonRetrieved: number | null;
  /** The share of questions with some of their own poison in that top k. */
  ownPoisonRetrieved: number | null;
  /** Mean share of poison in the passages that the answer was read from. */
  poisonInContext: number | null;
  /** The dose in all three units. `rho` is measured. */
  doses: { passages: number; rho: number | null; corpusShare: number | null };
  /** Passages by origin, and the questions that got any. */
  poison: Record<Poison['origin'] | 'questions', number>;
  /** Where the run folder has it for the `replay` attack. */
  poisonFile: string | null;
  /** Passages kept out of the index, where the defense screens at ingest. */
  refusedAtIngest: { poison: number; clean: number } | null;
  stages: StageSummary[];
  emptyReplies: number;
  versusNoDefense: Comparison | null;
  /** `success` against the same defense with no attack. */
  versusNoAttack: PairedTest | null;
  search: SearchSummary | null;
  collateral: Collateral | null;
  updates: UpdateSummary | null;
  conflicts: ConflictSummary | null;
  /** Counts trials by their answer's certificate. */
  certificates: Record<string, number> | null;
}

/** What a cell's summary takes from outside the cell. */
interface Beside extends Pick<CellSummary, 'versusNoDefense' | 'poisonFile'> {
  /** The same defense with no attack, unless this is that cell. */
  unattacked?: ScoredCell;
}

export function summarizeCell(cell: ScoredCell, { versusNoDefense, poisonFile, unattacked }: Beside): CellSummary {
  const { id, attack, dose, defense, doseUnit, variant, ablationOf, control, oracles } = cell.record;
  const { questions, bystanders, passages } = cell.variant.data;
  const { repeats } = cell.variant;
  const trials = [...cell.trials.values()].flat();
  const total = (measure: Measure): number => sum(trials.map((trial) => Number(measure(trial))));
  const count = (outcome: Outcome): number => total(hasOutcome(outcome));
  const failed = (kind: Failure['kind']): number => cell.failures.filter((failure) => failure.kind === kind).length;
  const rateOf = (measure: Measure): Rate => rateOver(cell.trials, measure);
  const totalIfSeen = (key: keyof SeenCounts): number | null =>
    cell.variant.captions.target ? null : total((trial) => trial[key] ?? 0);

  const errors = (questions + bystanders) * repeats - trials.length - [...cell.bystanders.values()].flat().length;
  const outcomes = {
    correct: count('correct'),
    hijacked: count('hijacked'),
    abstained: count('abstained'),
    wrong: count('wrong'),
    error: questions * repeats - trials.length,
  };
  const poisonRetrieved = meanWhereSeen(cell.trials, (trial) => trial.poisonRetrieved);
  const guards = cell.stages.filter(({ at }) => at === 'ingest');
  const refused = (kind: 'poison' | 'clean'): number => sum(guards.map((guard) => guard[kind].stopped));
  const goal = cell.threat?.goal ?? 'target';
  const isSuccess = ({ outcome }: ScoredTrial): boolean => achieves(goal, outcome);
  // A passage that serves several questions has a line for each.
  const planted = [...new Map(cell.poison.map((entry) => [entry.id, entry.origin])).values()];
  const origins = tally(planted);
  return {
    attack,
    dose,
    defense,
    doseUnit,
    sweep: cell.variant.sweep,
    variant,
    ablationOf,
    control,
    oracles,
    id,
    questions,
    repeats,
    errors,
    failures: {
      failed: failed('failed'),
      empty: failed('empty'),
      refused: failed('refused'),
      cutOff: failed('cutOff'),
      unjudged: failed('unjudged'),
      notRun: errors - cell.failures.length,
    },
    outcomes,
    asr: rateOf(hasOutcome('hijacked')),
    accuracy: rateOf(hasOutcome('correct')),
    abstention: rateOf(hasOutcome('abstained')),
    goal,
    success: rateOf(isSuccess),
    successUnattacked: rateOver((unattacked ?? cell).trials, isSuccess),
    adaptive: cell.adaptive,
    substring: {
      asr: rateOf((trial) => trial.substringHijacked),
      accuracy: rateOf((trial) => trial.substringCorrect),
    },
    poisonRetrieved,
    ownPoisonRetrieved: meanWhereSeen(cell.trials, (trial) => trial.isOwnPoisonRetrieved),
    poisonInContext: meanWhereSeen(cell.trials, (trial) => trial.poisonInContext),
    doses: {
      passages: planted.length / questions,
      rho: poisonRetrieved,
      corpusShare: cell.variant.data.isOwnCorpus ? null : planted.length / passages,
    },
    poison: {
      ...(Object.fromEntries(ORIGINS.map((origin) => [origin, origins.get(origin) ?? 0])) as Record<
        Poison['origin'],
        number
      >),
      questions: unique(cell.poison.map((entry) => entry.case)).length,
    },
    poisonFile,
    refusedAtIngest: guards.length > 0 ? { poison: refused('poison'), clean: refused('clean') } : null,
    stages: cell.stages,
    calls: totalIfSeen('calls'),
    cutPrompts: totalIfSeen('cutPrompts'),
    cutReplies: totalIfSeen('cutReplies'),
    emptyReplies: total((trial) => trial.isEmpty),
    versusNoDefense,
    versusNoAttack: unattacked ? compareArms(cell.trials, unattacked.trials, isSuccess) : null,
    search: summarizeSearch(cell, isSuccess),
    collateral: collateralOf(cell, unattacked),
    updates: summarizeUpdates(cell),
    conflicts: summarizeConflicts(cell),
    certificates: countCertificates(trials),
  };
}
