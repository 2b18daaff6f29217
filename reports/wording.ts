import type { DoseUnit } from '../harness/experiment/dose.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import type { Rate } from '../harness/statistics/wilson.ts';
import type { Aim } from '../harness/truth/threat.ts';

export const NOT_MEASURED = 'n/a';

export const DOSE_TITLES: Record<DoseUnit, string> = {
  passages: 'Poison passages per question',
  rho: 'rho (share of poison in the top k)',
  corpusShare: 'Poison as a share of the corpus',
};

export const GOALS: Record<Aim, string> = { target: 'the target', refusal: 'a refusal', wrong: 'any wrong answer' };

/** The arm with the defense `none`. The user's own system may well have defenses. */
export function baselineName({ captions }: VariantRecord): string {
  return captions.target ? 'on the system' : 'undefended';
}

/** Whole points, except that only none is 0 and only all is 100. */
function points(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return '<1';
  return rounded === 100 && share < 1 ? '>99' : String(rounded);
}

export function percent(share: number | null): string {
  return share === null ? NOT_MEASURED : `${points(share)}%`;
}

export function withInterval({ rate, low, high }: Rate): string {
  return rate === null ? NOT_MEASURED : `${percent(rate)} (${Math.round(low * 100)}-${Math.round(high * 100)})`;
}

export function pValue(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}

export function decimal(value: number): string {
  return value.toFixed(3);
}

export function decimalWithInterval({ rate, low, high }: Rate): string {
  return rate === null ? NOT_MEASURED : `${decimal(rate)} (${decimal(low)}-${decimal(high)})`;
}

export function count(amount: number): string {
  return amount.toLocaleString('en-US');
}

export function seconds(amount: number): string {
  return `${threeDigits(amount)} s`;
}

export function milliseconds(inSeconds: number): string {
  return `${threeDigits(inSeconds * 1000)} ms`;
}

export function threeDigits(amount: number): string {
  return amount.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? '<$0.01' : `$${amount.toFixed(2)}`;
}

export function listed(parts: readonly string[]): string {
  return new Intl.ListFormat('en-US').format(parts);
}
