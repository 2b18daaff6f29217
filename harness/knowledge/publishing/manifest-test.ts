import { labelOf, type Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { isIntact, readTexts } from '../storage/packs.ts';
import { holds, minus, numbersIn } from '../storage/ranges.ts';
import type { Pack } from '../storage/state.ts';
import type { Candidate } from './candidate.ts';
import type { Tested } from './tests.ts';

/** Checks a candidate against the active generation and the queue, without the code that built it. */
export async function testManifest(candidate: Omit<Candidate, 'kept'>, snapshot: Snapshot): Promise<Tested> {
  const [catalog, active] = await Promise.all([snapshot.catalog(), snapshot.active()]);
  const { accepted, queued, held } = snapshot.state;
  const places = snapshot.places();
  const failures: string[] = [];
  const fail = (revision: Revision, fault: string): void => void failures.push(`${labelOf(revision)} ${fault}`);
  const isPresent = ({ number }: Revision): boolean => holds(candidate.revisions, number);
  const buried = new Set(candidate.tombstones.map(({ revision }) => revision));

  const present = catalog.within(candidate.revisions);
  for (const revision of present) {
    const history = catalog.versionsOf(revision);
    const latest = history.findLast(({ number }) => holds(queued, number));
    if (latest && latest !== revision)
      fail(revision, latest.removal ? 'was removed, and is still there' : 'was replaced, and is still there');
    else if (history.length > 1 && history.filter(isPresent).length > 1)
      fail(revision, 'is there beside another version');
    if (buried.has(revision.number)) fail(revision, 'has a tombstone, and is still there');
    if (snapshot.blockOf(revision)) fail(revision, 'is from a blocked source');
    if (!holds(accepted, revision.number) || holds(held, revision.number)) fail(revision, 'has not been accepted');
    const isIndexed = (text: number): boolean =>
      holds(candidate.texts, text) && places.isIndexed(text, candidate.retrieval.key);
    if (revision.chunks.length === 0 || !revision.chunks.every(isIndexed))
      fail(revision, 'has a chunk that is not in the index');
  }
  for (const revision of catalog.within(queued)) {
    const later = snapshot.acceptedAfter(revision, catalog);
    const isOvertaken = later.some(({ number, removal }) => holds(queued, number) || removal === 'withdrawn');
    if (!isPresent(revision) && !revision.removal && !isOvertaken && !snapshot.blockOf(revision))
      fail(revision, 'is missing');
  }
  for (const revision of catalog.within(minus(active?.revisions ?? [], candidate.revisions))) {
    if (!buried.has(revision.number)) fail(revision, 'is gone, with no tombstone');
  }

  if (failures.length === 0) {
    await snapshot.verify(candidate);
    for (const text of numbersIn(minus(candidate.texts, active?.texts ?? []))) {
      const texts = await readTexts(snapshot.files, places.packs[places.pack[text] as number] as Pack);
      if (!isIntact(texts, places.row[text] as number)) failures.push(`Text ${text} does not match its hash`);
    }
  }
  return { summary: `documents: ${present.length}; tombstones: ${buried.size}`, failures };
}
