import { tally } from '../core/collections.ts';
import type { ScoredTrial } from './scored.ts';

export const UNCERTIFIED = 'none';

/** Trials by their certificate, or null where none has one. */
export function countCertificates(trials: readonly ScoredTrial[]): Record<string, number> | null {
  if (trials.every(({ certificate }) => certificate === undefined)) return null;
  return Object.fromEntries(tally(trials.map(({ certificate }) => String(certificate ?? UNCERTIFIED))));
}
