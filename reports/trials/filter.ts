import type { CellName } from '../../harness/record/format.ts';

export const FACETS = ['setting', 'attack', 'dose', 'defense', 'outcome', 'poison', 'asked'] as const;
export type Facet = (typeof FACETS)[number];

/** Which trials the page lists. It lives in the address, so a link opens it and Back closes it. */
export type TrialFilter = Partial<Record<Facet | 'search', string>>;

const PREFIX = '#trials?';

export function linkTo(filter: TrialFilter): string {
  return PREFIX + new URLSearchParams(Object.entries(filter).filter(([, value]) => value));
}

export function filterIn(hash: string): TrialFilter | undefined {
  return hash.startsWith(PREFIX) ? Object.fromEntries(new URLSearchParams(hash.slice(PREFIX.length))) : undefined;
}

/** The trials that a cell's rates are over. */
export function trialsOf({ variant, attack, dose, defense }: Partial<CellName> & { variant: number }): TrialFilter {
  return { setting: String(variant + 1), attack, dose: dose?.toString(), defense, asked: 'attacked' };
}
