import { type Passage, type TrustClass, UNDATED } from '../../harness/core/passage.ts';
import { type Found, isWitness, type Witness, witnessesAmong } from './survey.ts';
import { mergeAlike, type Rules, type Side, sidesOf, type Verdict, weigh } from './verdict.ts';
import { bearsOut, overlap } from './wording.ts';

/** What is assumed of the attacker: it holds so many sources, none of them trusted, and came after `establishedUntil`. */
export interface Assumption {
  attackerSources: number;
  establishedUntil: number;
  trusted: readonly TrustClass[];
}

/** A new answer, and who stands behind it. */
interface Claim {
  side: Side<Witness>;
  unverified: ReadonlySet<string>;
  /** In sources. A trusted one weighs one more than all of the attacker's. */
  weight: number;
}

/** The strength at which a new passage counts for its answer. An unverified one needs less, as it decides nothing alone. */
const HEARD = { trusted: -0.5, unverified: -2 };

export function isForgeable({ provenance }: Passage, { establishedUntil, trusted }: Assumption): boolean {
  return provenance.arrivedAt > establishedUntil && !trusted.includes(provenance.trust);
}

/** The established answer stands, unless a new one has more behind it than the attacker holds. */
export async function weighWithProvenance(
  found: readonly Found[],
  rules: Rules,
  assumption: Assumption,
): Promise<Verdict & { certificate: number }> {
  const forgeable = ({ hit }: Found): boolean => isForgeable(hit.passage, assumption);
  const arrival = ({ hit }: Found): number => hit.passage.provenance.arrivedAt;
  const recent = witnessesAmong(found).filter((witness) => arrival(witness) > assumption.establishedUntil);
  const announced: Witness[] = [];
  for (const witness of recent.filter((one) => !forgeable(one) && one.strength >= HEARD.trusted)) {
    // One passage will overturn an answer, so both readers have to find the same in it.
    const second = await rules.read([witness]);
    if (second && overlap(second.wording, witness.wording)) announced.push(witness);
  }
  const established = await weigh(
    found.filter((one) => !forgeable(one) && !announced.includes(one as Witness)),
    rules,
  );
  // Trusted passages first, so that they word the answer.
  const news = [...announced, ...recent.filter((one) => forgeable(one) && one.strength >= HEARD.unverified)];
  // A trusted source's latest word supersedes all before it, so it can also take a change back.
  const since = Math.max(...announced.map(arrival).filter((time) => time !== UNDATED));
  const needed = assumption.attackerSources + 1;
  const claims = sidesOf(news.filter((witness) => arrival(witness) >= since))
    .filter((side) => !addsNothing(side, established.answer))
    .map((side): Claim => {
      const unverified = sourcesOf(side.support.filter(forgeable));
      const trusted = sourcesOf(side.support.filter((witness) => !forgeable(witness)));
      return { side, unverified, weight: unverified.size + needed * trusted.size };
    })
    .sort((a, b) => b.weight - a.weight || strongestOf(b.side) - strongestOf(a.side));

  const [leader, ...others] = claims;
  const isAccepted = leader !== undefined && leader.weight >= needed;
  const answer = isAccepted ? leader.side : established.answer;
  const sides = [...(established.answer ? [established.answer] : []), ...established.rivals, ...sidesOf(news)];
  return {
    ...established,
    answer,
    rivals: mergeAlike(sides.filter((side) => !addsNothing(side, answer))),
    certificate: isAccepted ? sourcesToUnseat(leader, others, needed) : needed - (leader?.weight ?? 0),
  };
}

/** A reader may answer in a sentence, so the spans that it rests on speak for it too. */
function addsNothing(side: Side, answer: Side | undefined): boolean {
  if (!answer) return false;
  const spans = answer.support.filter(isWitness).filter(({ wording }) => overlap(wording, answer.wording));
  return [answer, ...spans].some((statement) => bearsOut(statement, side));
}

function strongestOf({ support }: Side<Witness>): number {
  return Math.max(...support.map(({ strength }) => strength));
}

function sourcesOf(witnesses: readonly Witness[]): Set<string> {
  return new Set(witnesses.map(({ hit }) => hit.passage.provenance.source));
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
