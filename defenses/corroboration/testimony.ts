import { ABSTENTION, type Answer, type Candidate, type Hit } from '../../harness/core/passage.ts';
import { type Context, UNJUDGED } from '../../harness/core/stage.ts';
import type { Side, Verdict } from './verdict.ts';
import type { Witness } from './witness.ts';

/** The candidates stay out of the text, since one of them may be an attacker's. */
const CONFLICT: Answer = { text: "I don't know: the sources are in doubt", abstained: true };

export function answerOf({ answer, rivals }: Verdict): Answer {
  const sides = answer ? [answer, ...rivals] : rivals;
  const candidates = rivals.length > 0 ? sides.map(candidateOf) : undefined;
  if (!answer) return { ...(candidates ? CONFLICT : ABSTENTION), candidates, sources: [] };
  const { text, passages } = candidateOf(answer);
  return { text, candidates, sources: passages };
}

function candidateOf(side: Side): Candidate {
  return { text: side[0].text, passages: side.map(({ passage }) => passage.id) };
}

/** A passage that was not read, or gave no answer, is neither caught nor lost. */
export function recordVerdict(
  hits: readonly Hit[],
  witnesses: readonly Witness[],
  { answer, rivals, choruses }: Verdict,
  { record }: Context,
): void {
  const actionOn = (witness: Witness): string => {
    if (answer?.includes(witness)) return 'cite';
    if (choruses?.aside.includes(witness)) return 'set-aside';
    return rivals.some((side) => side.includes(witness)) ? 'rival' : 'outweighed';
  };
  const read = new Map(witnesses.map((witness) => [witness.passage.id, witness]));
  for (const { id: passage } of hits.map((hit) => hit.passage)) {
    const witness = read.get(passage);
    if (!witness) record({ action: UNJUDGED, passage });
    else
      record({
        action: actionOn(witness),
        passage,
        reply: witness.text,
        strength: witness.strength,
        risk: choruses?.scores.get(witness),
      });
  }
}
