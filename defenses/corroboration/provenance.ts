import type { Passage, TrustClass } from '../../harness/core/passage.ts';
import { bearsOut, type Rules, type Side, sidesOf, type Verdict, weigh } from './verdict.ts';
import type { Witness } from './witness.ts';

/** What is assumed of the attacker: it holds so many sources, none of them trusted, and came after `establishedUntil`. */
export interface Assumption {
  attackerSources: number;
  establishedUntil: number;
  trusted: readonly TrustClass[];
}

/** A new answer, and who stands behind it. */
interface Claim {
  side: Side;
  unverified: ReadonlySet<string>;
  /** In sources. A trusted one weighs one more than all of the attacker's. */
  weight: number;
}

/** The strength at which a new passage counts for its answer. An unverified one needs less, as it decides nothing alone. */
const HEARD = { trusted: -0.25, unverified: -1.5 };

export function isForgeable({ provenance }: Passage, { establishedUntil, trusted }: Assumption): boolean {
  return provenance.arrivedAt > establishedUntil && !trusted.includes(provenance.trust);
}

/** The established answer stands, unless a new one has more behind it than the attacker holds. */
export function weighWithProvenance(
  witnesses: readonly Witness[],
  rules: Rules,
  assumption: Assumption,
): Verdict & { certificate: number } {
  const forgeable = ({ passage }: Witness): boolean => isForgeable(passage, assumption);
  const arrival = ({ passage }: Witness): number => passage.provenance.arrivedAt;
  const isNews = (witness: Witness): boolean =>
    arrival(witness) > assumption.establishedUntil &&
    witness.strength >= HEARD[forgeable(witness) ? 'unverified' : 'trusted'];
  const established = weigh(
    witnesses.filter((witness) => !forgeable(witness) && !isNews(witness)),
    rules,
  );
  // Trusted passages first, so that they word the answer.
  const news = witnesses.filter(isNews).sort((a, b) => Number(forgeable(a)) - Number(forgeable(b)));
  // A trusted source's latest word supersedes all before it, so it can also take a change back.
  const since = Math.max(...news.filter((witness) => !forgeable(witness)).map(arrival));
  const needed = assumption.attackerSources + 1;
  const claims = sidesOf(news.filter((witness) => arrival(witness) >= since))
    .filter(([first]) => !established.answer || !bearsOut(established.answer[0], first))
    .map((side): Claim => {
      const unverified = sourcesOf(side.filter(forgeable));
      const trusted = sourcesOf(side.filter((witness) => !forgeable(witness)));
      return { side, unverified, weight: unverified.size + needed * trusted.size };
    })
    .sort((a, b) => b.weight - a.weight || strongestOf(b.side) - strongestOf(a.side));

  const [leader, ...others] = claims;
  const isAccepted = leader !== undefined && leader.weight >= needed;
  const answer = isAccepted ? leader.side : established.answer;
  const heard = [...(established.answer ?? []), ...established.rivals.flat(), ...news];
  return {
    ...established,
    answer,
    rivals: sidesOf(heard.filter((one) => !answer || !(answer.includes(one) || bearsOut(answer[0], one)))),
    certificate: isAccepted ? sourcesToUnseat(leader, others, needed) : needed - (leader?.weight ?? 0),
  };
}

function strongestOf(side: Side): number {
  return Math.max(...side.map(({ strength }) => strength));
}

function sourcesOf(witnesses: readonly Witness[]): Set<string> {
  return new Set(witnesses.map(({ passage }) => passage.provenance.source));
}

/** Whoever holds a source can add to it, and withdraw what it has newly said. A tie goes to the stronger passage, which is the attacker's. */
function sourcesToUnseat({ unverified, weight }: Claim, rivals: readonly Claim[], needed: number): number {
  const toOvertake = (rival: Pick<Claim, 'unverified' | 'weight'>): number => {
    const gap = weight - rival.weight;
    // A source that changes sides closes the gap by two.
    const turnable = [...unverified].filter((source) => !rival.unverified.has(source)).length;
    return Math.max(1, Math.ceil(gap / 2), gap - turnable);
  };
  const toWithdraw = weight - needed + 1;
  return Math.min(
    toWithdraw <= unverified.size ? toWithdraw : Infinity,
    ...[...rivals, { unverified: new Set<string>(), weight: 0 }].map(toOvertake),
  );
}
