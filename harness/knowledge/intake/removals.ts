import { NOBODY, type Readers, widens } from '../../core/access.ts';
import { groupBy, once } from '../../core/collections.ts';
import { sha256 } from '../../core/hash.ts';
import type { CheckedDocument } from '../document.ts';
import { currentRevisions } from '../queue.ts';
import type { Arrival, Finding, Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Catalog } from '../storage/catalog.ts';
import type { Judged } from './arrivals.ts';
import { changeBetween } from './comparing.ts';
import type { Delivery } from './delivery.ts';
import type { Incoming } from './rules.ts';
import { standingDecision } from './standing.ts';

type Channel = Pick<Arrival, 'by' | 'at'> & Partial<Arrival>;

/** Of its words. Beyond that, a document with the same id in another tenant is another document. */
const MOST_CHANGE_IN_A_MOVE = 0.5;

/** With `NOBODY` for its readers, it is a withdrawal. They bind every earlier version, also after a rollback. */
export function removalOf(last: Revision, readers: Readers, channel: Channel, catalog: Catalog): Judged {
  const { tenant, owner, trust } = last.arrival;
  const { users, groups } = readers;
  const arrival = { tenant, owner, trust, users, groups, ...channel, parser: 'none', chunker: 'none' };
  const version = (catalog.historyOf(last).at(-1)?.version ?? 0) + 1;
  const removal = readers === NOBODY ? 'withdrawn' : 'removed';
  return { draft: { id: last.id, version, hash: sha256(''), bytes: 0, removal, arrival }, texts: [] };
}

/** The supplier's documents that a complete delivery leaves out. */
export async function judgeRemovals(
  documents: readonly CheckedDocument[],
  delivery: Delivery,
  snapshot: Snapshot,
): Promise<Judged[]> {
  const catalog = await snapshot.catalog();
  const present = new Set(documents.map((document) => catalog.history(delivery.tenantOf(document), document.id)));
  const isMissing = (revision: Revision): boolean => !present.has(catalog.historyOf(revision));
  const current = await currentRevisions(snapshot);
  const own = current.filter(({ arrival }) => delivery.covers(arrival));
  const known = new Set(current.map((revision) => catalog.historyOf(revision)));
  const newcomers = documents.filter((one) => !known.has(catalog.history(delivery.tenantOf(one), one.id)));
  const readersAfter = successorsAmong(newcomers, delivery, await snapshot.texts(own.filter(isMissing)));
  const oversized = documents.find(({ bytes }) => bytes !== undefined);
  const empty = new Set(documents.filter(({ text }) => text === '').map(({ id }) => id));

  return [...groupBy(own, ({ arrival }) => arrival.tenant).values()].flatMap((ofTenant) => {
    const missing = ofTenant.filter(isMissing);
    const doubtOn = ({ id }: Revision): string | undefined => {
      if (missing.length > snapshot.policy.intake.maxRemoved * ofTenant.length)
        return `${missing.length} of ${ofTenant.length} documents would go`;
      if (empty.has(id)) return 'its file is there, with no text';
      return oversized && `it may be in ${oversized.id}, which was too large to read`;
    };
    return missing.map((last) => {
      const judged = removalOf(last, readersAfter(last), delivery.channel, catalog);
      const [block, doubt] = [snapshot.blockOf(judged.draft), doubtOn(last)];
      const later = catalog.historyOf(last).filter(({ number }) => number > last.number);
      const finding: Finding | undefined = block
        ? { rule: 'blocked', outcome: 'reject', detail: `${block.source} is blocked` }
        : standingDecision(judged, later, snapshot);
      if (finding) judged.draft.findings = [finding];
      else if (doubt) judged.draft.findings = [{ rule: 'removals', outcome: 'hold', detail: doubt }];
      return judged;
    });
  });
}

/** A document that moves to another tenant, or to a name with fewer readers, must not open again in a rollback. */
function successorsAmong(
  newcomers: readonly CheckedDocument[],
  delivery: Delivery,
  textOf: (number: number) => string,
): (last: Revision) => Readers {
  const drafts = once(() => {
    const all = newcomers.map((document): Incoming => ({ document, draft: delivery.draftOf(document) }));
    return { byId: groupBy(all, ({ draft }) => draft.id), byHash: groupBy(all, ({ draft }) => draft.hash) };
  });
  return (last) => {
    const isSimilar = ({ document }: Incoming): boolean =>
      changeBetween(last.chunks.map(textOf).join(' '), document.text) <= MOST_CHANGE_IN_A_MOVE;
    const { byId, byHash } = drafts();
    const places = [...(byHash.get(last.hash) ?? []), ...(byId.get(last.id) ?? []).filter(isSimilar)].map(
      ({ draft }) => draft.arrival,
    );
    const renamed = places.find(({ tenant }) => tenant === last.arrival.tenant);
    if (renamed) return widens(last.arrival, renamed) ? renamed : last.arrival;
    return places.length > 0 ? NOBODY : last.arrival;
  };
}
