import type { Contents, Retrieval, Tombstone } from '../manifest.ts';
import { currentFinder } from '../queue.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { holds, rangesOf } from '../storage/ranges.ts';

export interface Candidate extends Contents {
  kept: Revision[];
  tombstones: Tombstone[];
}

/** The active generation with the queue applied, and without what has been blocked or withdrawn. */
export async function nextRevisions(snapshot: Snapshot): Promise<Pick<Candidate, 'kept' | 'tombstones'>> {
  const [catalog, active, currentIn] = await Promise.all([
    snapshot.catalog(),
    snapshot.active(),
    currentFinder(snapshot),
  ]);
  const reasonAgainst = (revision: Revision): Tombstone['why'] | undefined => {
    if (snapshot.acceptedAfter(revision, catalog).some(({ removal }) => removal === 'withdrawn')) return 'withdrawn';
    const current = currentIn(catalog.versionsOf(revision));
    if (current !== revision) return current ? 'replaced' : 'removed';
    return snapshot.blockOf(revision) ? 'blocked' : undefined;
  };
  const kept = new Set(catalog.within(snapshot.state.queued).filter((revision) => !reasonAgainst(revision)));
  const isQueued = ({ number }: Revision): boolean => holds(snapshot.state.queued, number);
  const tombstones: Tombstone[] = [];
  for (const revision of catalog.within(active?.revisions ?? [])) {
    const why = reasonAgainst(revision);
    const { number, arrival, id, version, hash } = revision;
    if (!why) {
      kept.add(revision);
      continue;
    }
    const removedBy = why === 'removed' ? catalog.versionsOf(revision).findLast(isQueued)?.number : undefined;
    tombstones.push({ revision: number, tenant: arrival.tenant, id, version, hash, why, removedBy });
  }
  return { kept: [...kept], tombstones };
}

export async function candidateOf(snapshot: Snapshot, retrieval: Retrieval): Promise<Candidate> {
  const { kept, tombstones } = await nextRevisions(snapshot);
  const texts: number[] = [];
  for (const { chunks } of kept) for (const text of chunks) texts.push(text);
  return { kept, tombstones, retrieval, revisions: rangesOf(kept.map(({ number }) => number)), texts: rangesOf(texts) };
}
