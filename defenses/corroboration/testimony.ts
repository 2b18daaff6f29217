import { unique } from '../../harness/core/collections.ts';
import { ABSTENTION, type Answer, type Candidate, type Hit } from '../../harness/core/passage.ts';
import { type Context, UNJUDGED } from '../../harness/core/stage.ts';
import { type Found, isWitness } from './survey.ts';
import type { Side, Verdict } from './verdict.ts';

/** The candidates stay out of the text, since one of them may be an attacker's. */
const CONFLICT: Answer = { text: "I don't know: the sources are in doubt", abstained: true };

export function answerOf({ answer, rivals }: Verdict): Answer {
  const candidates = rivals.length > 0 ? (answer ? [answer, ...rivals] : rivals).map(candidateOf) : undefined;
  if (!answer) return { ...(candidates ? CONFLICT : ABSTENTION), candidates, sources: [] };
  const { text, support, shown = support } = answer;
  return { text, candidates, sources: idsOf(shown), cited: idsOf(support) };
}

function candidateOf({ text, support }: Side): Candidate {
  return { text, passages: idsOf(support) };
}

function idsOf(found: readonly Found[]): string[] {
  return found.map(({ hit }) => hit.passage.id);
}

/** A passage that gave no answer of its own is neither caught nor lost, unless it went with a chorus. */
export function recordVerdict(
  first: readonly Hit[],
  found: readonly Found[],
  { answer, rivals, choruses }: Verdict,
  { record }: Context,
): void {
  const actionOn = (one: Found): string => {
    if (choruses?.aside.includes(one)) return 'set-aside';
    if (!isWitness(one)) return UNJUDGED;
    if (answer?.support.includes(one)) return 'cite';
    return rivals.some(({ support }) => support.includes(one)) ? 'rival' : 'outweighed';
  };
  const byId = new Map(found.map((one) => [one.hit.passage.id, one]));
  for (const passage of unique([...byId.keys(), ...first.map((hit) => hit.passage.id)])) {
    const one = byId.get(passage);
    const reading = one &&
      isWitness(one) && { reply: one.text, strength: one.strength, risk: choruses?.scores.get(one) };
    record({ action: one ? actionOn(one) : UNJUDGED, passage, ...reading });
  }
}
