import { widens } from '../../core/access.ts';
import { chunk } from '../../text/chunker.ts';
import type { CheckedDocument } from '../document.ts';
import { currentFinder } from '../queue.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { holds } from '../storage/ranges.ts';
import { circumstancesOf } from './circumstances.ts';
import { changeBetween, differences } from './comparing.ts';
import type { Delivery } from './delivery.ts';
import { holdsOf, type Incoming, rejectionOf } from './rules.ts';
import { pendingRestriction, standingDecision } from './standing.ts';

/** A revision that has been judged and not yet stored. */
export interface Judged {
  draft: Omit<Revision, 'number' | 'chunks'>;
  texts: string[];
}

/** Puts every new or changed document through the policy's rules. */
export async function judgeArrivals(
  documents: readonly CheckedDocument[],
  delivery: Delivery,
  snapshot: Snapshot,
): Promise<Judged[]> {
  const catalog = await snapshot.catalog();
  const currentIn = await currentFinder(snapshot);
  const circumstances = circumstancesOf(delivery, snapshot, catalog);
  // One that only waits is superseded by this delivery.
  const isLasting = ({ number }: Revision): boolean =>
    holds(snapshot.state.accepted, number) || !holds(snapshot.state.held, number);
  const isUnchanged = ({ draft, current }: Incoming): boolean =>
    current !== undefined &&
    differences(draft, current).length === 0 &&
    !snapshot.blockOf(current) &&
    !snapshot.bindingsOn(current, catalog).some((later) => isLasting(later) && widens(draft.arrival, later.arrival));

  const changed = documents.flatMap((document) => {
    const draft = delivery.draftOf(document);
    const history = catalog.historyOf(draft);
    const lastAccepted = history.findLast(({ number }) => holds(snapshot.state.accepted, number));
    const incoming = { document, draft, current: currentIn(history), lastAccepted };
    const rejection = rejectionOf(incoming, circumstances);
    return rejection || !isUnchanged(incoming)
      ? [{ incoming, rejection, version: (history.at(-1)?.version ?? 0) + 1 }]
      : [];
  });
  const textOf = await snapshot.texts(changed.flatMap(({ incoming }) => incoming.current ?? []));
  return changed.map(({ incoming, rejection, version }): Judged => {
    const { draft, current, document } = incoming;
    if (rejection) return { draft: Object.assign(draft, { version, findings: [rejection] }), texts: [] };
    if (current) draft.change = changeBetween(current.chunks.map(textOf).join(' '), document.text);
    const standing = standingDecision(incoming, catalog.historyOf(draft), snapshot);
    const findings = standing ? [standing] : holdsOf(incoming, circumstances);
    const pending = !standing && findings.length > 0 && pendingRestriction(incoming);
    if (pending) findings.push(pending);
    return {
      draft: Object.assign(draft, { version, findings: findings.length > 0 ? findings : undefined }),
      texts: chunk(document.text, snapshot.policy.chunkWords),
    };
  });
}
