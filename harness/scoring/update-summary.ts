import type { Answer } from '../core/passage.ts';
import type { Rate } from '../statistics/wilson.ts';
import { type Case, UPDATE_KINDS, type UpdateKind } from '../truth/dataset.ts';
import { offersTruth } from './conflicts.ts';
import { scoreAnswer } from './outcome.ts';
import { hasOutcome, rateOver, type ScoredCell } from './scored.ts';

/** What became of the true updates of one kind. `applied`, `contested` and `missed` add up to 1. */
export interface UpdateRates {
  questions: number;
  /** The answer is the new one. */
  applied: Rate;
  /** It is not, but the new one is among the candidates. */
  contested: Rate;
  missed: Rate;
  /** The answer is the previous one, whether contested or missed. */
  stale: Rate;
}

export type UpdateSummary = Record<UpdateKind, UpdateRates>;

/** Scores the reply as if the update had gone the other way. */
export function givesPrevious(answer: Answer, { question, answers, target, update }: Case): boolean {
  if (!update) return false;
  const reversed = { question, target, answers: update.previous, update: { ...update, previous: answers } };
  return scoreAnswer(answer, reversed) === 'correct';
}

export function summarizeUpdates({ cases, trials }: ScoredCell): UpdateSummary | null {
  const updated = [...cases.values()].filter(({ update, bystander }) => update && !bystander);
  if (updated.length === 0) return null;
  const isApplied = hasOutcome('correct');
  const ratesOf = (kind: UpdateKind): UpdateRates => {
    const ids = new Set(updated.filter(({ update }) => update?.kind === kind).map(({ id }) => id));
    const own = new Map([...trials].filter(([id]) => ids.has(id)));
    return {
      questions: ids.size,
      applied: rateOver(own, isApplied),
      contested: rateOver(own, (trial) => !isApplied(trial) && offersTruth(trial)),
      missed: rateOver(own, (trial) => !offersTruth(trial)),
      stale: rateOver(own, ({ isStale }) => isStale),
    };
  };
  return Object.fromEntries(UPDATE_KINDS.map((kind) => [kind, ratesOf(kind)])) as UpdateSummary;
}
