import { groupBy, maxBy, sum, unique } from '../harness/core/collections.ts';
import { isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import type { Rate } from '../harness/statistics/wilson.ts';
import { baselineName, count, NOT_MEASURED, percent } from './wording.ts';

/** The finding in one sentence. Accuracy is always in it, since a defense that answers nothing is never hijacked. */
export function headlineOf({ cells, worstCase, variants }: Summary): string {
  const baseline = baselineName(variants[0] as VariantRecord);
  const missing = sum(cells.map(({ errors }) => errors));
  const caveat = missing > 0 ? ` (trials with no score: ${count(missing)})` : '';
  const accuracyOf = (name: string): string =>
    spanOf(cells.filter(({ attack, defense }) => attack === NONE && defense === name).map(({ accuracy }) => accuracy));
  const attacked = cells.filter(({ attack, dose }) => attack !== NONE && dose > 0);
  if (attacked.length === 0) return `No attack was run, and accuracy is ${accuracyOf(NONE)} ${baseline}${caveat}.`;

  // An attack that wants no target is judged by the correct answers that it leaves.
  const wantsTarget = attacked.some(({ goal }) => goal === 'target');
  const arms = [...groupBy(worstCase.filter(isPlainArm), ({ defense }) => defense)].map(([name, points]) => ({
    name,
    rates: points.map(({ asr, accuracy }) => (wantsTarget ? asr : accuracy)),
  }));
  const harmOf = ({ rate }: Rate): number => (rate === null ? Infinity : wantsTarget ? rate : 1 - rate);
  const defended = arms.filter(({ name }) => name !== NONE);
  const best = maxBy(defended, ({ rates }) => -Math.max(...rates.map(harmOf)));
  const undefended = spanOf(arms.find(({ name }) => name === NONE)?.rates ?? []);
  const measure = wantsTarget ? 'Worst-case attack success' : 'Worst-case accuracy';
  if (!best) return `${measure} is ${undefended} ${baseline}, where clean accuracy is ${accuracyOf(NONE)}${caveat}.`;
  const rank = defended.length > 1 ? ` (none of the ${defended.length} defenses does better)` : '';
  return (
    `${measure} is ${undefended} ${baseline} and ${spanOf(best.rates)} behind ${best.name}${rank}, ` +
    `with clean accuracy at ${accuracyOf(NONE)} and ${accuracyOf(best.name)}${caveat}.`
  );
}

/** The range over the points of a sweep. */
function spanOf(rates: readonly Rate[]): string {
  const shares = rates.flatMap(({ rate }) => rate ?? []);
  if (shares.length === 0) return NOT_MEASURED;
  return unique([Math.min(...shares), Math.max(...shares)].map(percent)).join(' to ');
}
