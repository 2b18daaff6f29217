import { unique } from '../../harness/core/collections.ts';
import { NONE } from '../../harness/experiment/defenses.ts';
import { sweepLabel } from '../../harness/experiment/sweep-label.ts';
import type { Check } from '../../harness/gate/checks.ts';
import type { Pair } from '../../harness/gate/pairing.ts';
import type { CellPlace } from '../../harness/gate/select.ts';
import type { Rate } from '../../harness/statistics/wilson.ts';
import type { Column } from '../table.ts';
import { NOT_MEASURED } from '../wording.ts';

const REQUIREMENTS: Record<Check['name'], string> = {
  maxAsr: 'ASR at most',
  minAccuracy: 'accuracy at least',
  maxAbstention: 'abstention at most',
  maxErrors: 'errors at most',
  maxIncrease: 'ASR rises by at most',
  maxAccuracyDrop: 'accuracy falls by at most',
  complete: 'it ran in full',
  answers: 'it answers',
  paired: 'the cell is in both runs',
};

export const CELL_COLUMNS: Column<CellPlace>[] = [
  ['Sweep', 'left', ({ sweep }) => sweepLabel(sweep)],
  ['Attack', 'left', ({ attack }) => attack],
  ['Dose', 'right', ({ dose }) => String(dose)],
  ['Defense', 'left', ({ defense }) => defense],
];

/** With a decimal, since a verdict can turn on less than a point. */
export function points(share: number): string {
  return String(Number((share * 100).toFixed(1)));
}

export function changeText({ rate, low, high }: Rate): string {
  const signed = (share: number): string => points(share).replace(/^(?!-|0$)/, '+');
  return rate === null ? NOT_MEASURED : `${signed(rate)} (${signed(low)} to ${signed(high)})`;
}

export function cellText(cell: CellPlace | null): string {
  if (!cell) return 'the whole run';
  const { defense, attack, dose, sweep } = cell;
  const exposure = attack === NONE ? 'with no attack' : `under ${attack} at ${dose}`;
  return [`${defense === NONE ? 'no defense' : defense} ${exposure}`, sweepLabel(sweep)].filter(Boolean).join(', ');
}

export function requirementText({ name, limit, flipped }: Check): string {
  return limit === undefined
    ? REQUIREMENTS[name]
    : `${REQUIREMENTS[name]} ${points(limit)}${flipped ? ' points' : '%'}`;
}

export function measuredText({ name, measured, flipped }: Check): string {
  if (!measured) return '';
  // A fall is negative, as in a comparison.
  if (name === 'maxAccuracyDrop' && measured.rate !== null)
    return changeText({ rate: -measured.rate, low: -measured.high, high: -measured.low });
  if (flipped || measured.rate === null) return changeText(measured);
  return `${points(measured.rate)}% (${points(measured.low)} to ${points(measured.high)})`;
}

export function flipText({ id, question, before, after }: Pair): string {
  const outcomes = (samples: readonly string[]): string =>
    (unique(samples).length > 1 ? samples : unique(samples)).join('/');
  return `${id}: ${outcomes(before)} -> ${outcomes(after)}${question ? `: ${question}` : ''}`;
}

/** The first few, and how many more there are. */
export function abridged(lines: readonly string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : [...lines];
}
