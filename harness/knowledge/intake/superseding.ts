import type { CheckedDocument } from '../document.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { minus, rangesOf } from '../storage/ranges.ts';
import type { Judged } from './arrivals.ts';
import { differences } from './comparing.ts';
import type { Delivery } from './delivery.ts';
import { verdictOn } from './storing.ts';

/** A nightly sync brings a held or rejected document again every night, and it must not pile up. */
export async function repeatsAmong(judged: readonly Judged[], snapshot: Snapshot): Promise<Map<Judged, Revision>> {
  const catalog = await snapshot.catalog();
  const repeats = new Map<Judged, Revision>();
  for (const one of judged) {
    const verdict = verdictOn(one.draft);
    if (verdict === 'accepted') continue;
    const earlier = catalog.historyOf(one.draft).findLast((revision) => differences(revision, one.draft).length === 0);
    // Retention may have deleted its text, which a reviewer would need.
    const isWhole = earlier?.chunks.length === one.texts.length;
    if (earlier && isWhole && snapshot.approvalOf(earlier) === verdict) repeats.set(one, earlier);
  }
  return repeats;
}

/** Takes out of quarantine what the supplier no longer offers, or approving it would publish what was taken back. */
export async function withoutRetracted(
  documents: readonly CheckedDocument[],
  repeated: ReadonlySet<Revision>,
  delivery: Delivery,
  snapshot: Snapshot,
): Promise<Snapshot> {
  const [catalog, { held, reviews }] = [await snapshot.catalog(), snapshot.state];
  const delivered = documents.map((document) => catalog.history(delivery.tenantOf(document), document.id));
  const present = new Set(delivered);
  const isRetracted = (revision: Revision): boolean =>
    !repeated.has(revision) &&
    (present.has(catalog.historyOf(revision))
      ? delivery.isOwn(revision.arrival)
      : delivery.options.complete === true && delivery.covers(revision.arrival));
  const retracted = catalog.within(held).filter(isRetracted);

  // A decision against a removal ends when the document is back, so that it can be removed another day.
  const isDecided = (revision: Revision): boolean =>
    ['rejected', 'rolled-back'].includes(snapshot.reviewOf(revision)?.outcome ?? '');
  const ended = delivered.flat().filter((one) => one.removal && delivery.isOwn(one.arrival) && isDecided(one));
  const { by, at } = delivery.channel;
  const revisions = rangesOf(ended.map(({ number }) => number));
  const ending = { by, at, reason: 'the document was delivered again', outcome: 'superseded' as const, revisions };
  return snapshot.with({
    held: minus(held, rangesOf(retracted.map(({ number }) => number))),
    reviews: ended.length > 0 ? [...reviews, ending] : reviews,
  });
}
