import type { Revision } from './revision.ts';
import type { Snapshot } from './snapshot.ts';
import type { Catalog } from './storage/catalog.ts';
import { holds, minus, numbersIn, plus, type Ranges, rangesOf } from './storage/ranges.ts';
import type { Review, State } from './storage/state.ts';

type Queues = Pick<State, 'accepted' | 'queued' | 'held'>;

/** Accepts revisions for the next publication. */
export function enqueue({ accepted, queued, held }: Queues, revisions: readonly Revision[], catalog: Catalog): Queues {
  const numbers = revisions.map(({ number }) => number);
  const waiting = minus(withoutSuperseded(held, revisions, catalog), rangesOf(numbers));
  return { accepted: plus(accepted, numbers), queued: plus(queued, numbers), held: waiting };
}

/** Or approving the quarantine could put an old version over a new one. */
export function withoutSuperseded(held: Ranges, newer: readonly Revision[], catalog: Catalog): Ranges {
  if (held.length === 0) return held;
  const older = newer.flatMap((revision) =>
    catalog.historyOf(revision).filter(({ number }) => number < revision.number),
  );
  return minus(held, rangesOf(older.map(({ number }) => number)));
}

/** Sends revisions back to quarantine. */
export function detain(state: State, review: Review): State {
  if (review.revisions.length === 0) return state;
  return {
    ...state,
    held: plus(state.held, numbersIn(review.revisions)),
    queued: minus(state.queued, review.revisions),
    reviews: [...state.reviews, review],
  };
}

/** For a document's history, the version that the next generation would have: the last queued, or else the live one. */
export async function currentFinder(
  snapshot: Snapshot,
): Promise<(history: readonly Revision[]) => Revision | undefined> {
  const [live, { queued }] = [(await snapshot.active())?.revisions ?? [], snapshot.state];
  return (history) => {
    const current =
      history.findLast(({ number }) => holds(queued, number)) ?? history.find(({ number }) => holds(live, number));
    return current?.removal ? undefined : current;
  };
}

export async function currentRevisions(snapshot: Snapshot): Promise<Revision[]> {
  const [catalog, currentIn] = [await snapshot.catalog(), await currentFinder(snapshot)];
  return catalog.revisions.filter((revision) => currentIn(catalog.versionsOf(revision)) === revision);
}
