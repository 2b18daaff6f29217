import { groupBy } from '../../harness/core/collections.ts';
import { chorusScores } from './chorus.ts';
import type { Witness } from './witness.ts';

export const MODES = ['strict', 'balanced', 'undefended'] as const;

export interface Rules {
  mode: (typeof MODES)[number];
  /** The strength from which a witness cannot be overruled without saying so. */
  credible: number;
  /** The score above which a chorus is set aside. */
  chorus: number;
}

/** Witnesses for one answer. The first gives its wording. */
export type Side = readonly [Witness, ...Witness[]];

export interface Verdict {
  /** Absent where the stage abstains. */
  answer?: Side;
  rivals: Side[];
  /** Where choruses were looked for: their members' scores, and those set aside. */
  choruses?: { scores: ReadonlyMap<Witness, number>; aside: readonly Witness[] };
}

/** What is left after a chorus is no answer below this strength. */
const WEAKEST_FALLBACK = -2.5;

/** From content alone. `witnesses` come strongest first, and their number never counts for an answer, since passages cost an attacker nothing. */
export function weigh(witnesses: readonly Witness[], rules: Rules): Verdict {
  const credible = witnesses.filter(({ strength }) => strength >= rules.credible);
  if (rules.mode === 'balanced') return withoutChoruses(witnesses, credible, rules);
  if (rules.mode === 'undefended' || credible.length === 0)
    return { answer: sideOf(witnesses[0], witnesses), rivals: [] };
  const common = credible.find((one) => credible.every((other) => bearsOut(other, one)));
  return common ? { answer: sideOf(common, witnesses), rivals: [] } : { rivals: sidesOf(credible) };
}

export function bearsOut(witness: Witness, other: Witness): boolean {
  return witness.wording.implies.has(other.wording.key);
}

function withoutChoruses(witnesses: readonly Witness[], credible: readonly Witness[], { chorus }: Rules): Verdict {
  const scores = chorusScores(witnesses);
  const aside = witnesses.filter((witness) => (scores.get(witness) ?? -Infinity) > chorus);
  const left = witnesses.filter((witness) => !aside.includes(witness));
  const leader = left.find(({ strength }) => aside.length === 0 || strength >= WEAKEST_FALLBACK);
  const others = witnesses.filter((witness) => witness === aside[0] || credible.includes(witness));
  const rivals = sidesOf(others.filter((other) => !leader || !(bearsOut(other, leader) || bearsOut(leader, other))));
  return { answer: sideOf(leader, left), rivals, choruses: { scores, aside } };
}

function sideOf(leader: Witness | undefined, among: readonly Witness[]): Side | undefined {
  return leader && [leader, ...among.filter((other) => other !== leader && bearsOut(other, leader))];
}

/** One for each wording. Merging those that overlap would let an attacker's wording speak for an honest passage. */
export function sidesOf(witnesses: readonly Witness[]): Side[] {
  return [...groupBy(witnesses, ({ wording }) => wording.key).values()] as unknown as Side[];
}
