import { widens } from '../../core/access.ts';
import { type Finding, isOperatorsRemoval, isSameSupplier, type Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { differences } from './comparing.ts';
import type { Incoming } from './rules.ts';

/** A person's earlier decision, which no delivery undoes and no policy switches off. Approval by number overrules it. */
export function standingDecision(
  { draft, lastAccepted }: Pick<Incoming, 'draft' | 'lastAccepted'>,
  history: readonly Revision[],
  snapshot: Snapshot,
): Finding | undefined {
  if (lastAccepted && isOperatorsRemoval(lastAccepted))
    return { rule: 'removed', outcome: 'reject', detail: `${lastAccepted.arrival.by} has removed this document` };
  // Retention deletes a title along with the text.
  const isSame = (earlier: Revision): boolean =>
    differences(earlier, draft).every((field) => field === 'title' && earlier.chunks.length === 0);
  const review = history
    .filter(isSame)
    .flatMap((earlier) => snapshot.reviewOf(earlier) ?? [])
    .at(-1);
  if (review?.outcome === 'rejected')
    return { rule: 'review', outcome: 'reject', detail: `${review.by} has rejected it: ${review.reason}` };
  return draft.removal && review?.outcome === 'rolled-back'
    ? { rule: 'history', outcome: 'hold', detail: `${review.by} has rolled this removal back` }
    : undefined;
}

/** For a document that is held, and that would take a permission away from another supplier's version. */
export function pendingRestriction({ draft, current }: Incoming): Finding | undefined {
  if (!current || !widens(current.arrival, draft.arrival) || isSameSupplier(draft, current.arrival)) return undefined;
  const detail =
    'until it is approved, those whom it leaves out can still read the live version; restrict acts at once';
  return { rule: 'access', outcome: 'hold', detail };
}
