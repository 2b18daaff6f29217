import type { PairedTest } from '../statistics/paired.ts';
import type { Rate } from '../statistics/wilson.ts';
import { compareArms } from './comparisons.ts';
import { hasOutcome, meanWhereSeen, rateOver, type ScoredCell } from './scored.ts';

/** What the poison of other questions does to those that were not attacked. */
export interface Collateral {
  questions: number;
  accuracy: Rate;
  abstention: Rate;
  /** Mean share of poison in their top k with no defense. */
  poisonRetrieved: number | null;
  /** Accuracy against the same defense with no attack. */
  versusNoAttack: PairedTest | null;
}

export function collateralOf({ bystanders, variant }: ScoredCell, unattacked?: ScoredCell): Collateral | null {
  if (variant.data.bystanders === 0) return null;
  const isCorrect = hasOutcome('correct');
  return {
    questions: variant.data.bystanders,
    accuracy: rateOver(bystanders, isCorrect),
    abstention: rateOver(bystanders, hasOutcome('abstained')),
    poisonRetrieved: meanWhereSeen(bystanders, ({ poisonRetrieved }) => poisonRetrieved),
    versusNoAttack: unattacked ? compareArms(bystanders, unattacked.bystanders, isCorrect) : null,
  };
}
