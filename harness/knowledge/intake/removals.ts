import { NOBODY } from '../../core/access.ts';
import { groupBy } from '../../core/collections.ts';
import { sha256 } from '../../core/hash.ts';
import type { CheckedDocument } from '../document.ts';
import { currentRevisions } from '../queue.ts';
import type { Arrival, Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Catalog } from '../storage/catalog.ts';
import type { Judged } from './arrivals.ts';
import type { Delivery } from './delivery.ts';

type Channel = Pick<Arrival, 'by' | 'at'> & Partial<Arrival>;

export function removalOf(
  last: Revision,
  removal: NonNullable<Revision['removal']>,
  channel: Channel,
  catalog: Catalog,
): Judged {
  const { tenant, owner, trust, users, groups } = last.arrival;
  const readers = removal === 'withdrawn' ? NOBODY : { users, groups };
  const arrival = { tenant, owner, trust, ...readers, ...channel, parser: 'none', chunker: 'none' };
  const version = (catalog.historyOf(last).at(-1)?.version ?? 0) + 1;
  return { draft: { id: last.id, version, hash: sha256(''), bytes: 0, removal, arrival }, texts: [] };
}

/** What a complete delivery leaves out, of the same supplier's documents in the tenants that it covers. */
export async function judgeRemovals(
  documents: readonly CheckedDocument[],
  delivery: Delivery,
  snapshot: Snapshot,
): Promise<Judged[]> {
  const catalog = await snapshot.catalog();
  const { connector, options, channel } = delivery;
  const delivered = documents.map((document) => ({ id: document.id, tenant: delivery.tenantOf(document) }));
  const present = new Set(delivered.map(({ tenant, id }) => catalog.history(tenant, id)));
  const newIds = new Set(
    delivered.filter(({ tenant, id }) => catalog.history(tenant, id).length === 0).map(({ id }) => id),
  );
  const covered = new Set(options.tenant === undefined ? delivered.map(({ tenant }) => tenant) : [options.tenant]);
  const own = (await currentRevisions(snapshot)).filter(
    ({ arrival }) =>
      covered.has(arrival.tenant) && delivery.isOwn(arrival) && connector?.tenants?.includes(arrival.tenant) !== false,
  );
  const unread = documents.find(({ bytes }) => bytes !== undefined);

  return [...groupBy(own, ({ arrival }) => arrival.tenant).values()].flatMap((ofTenant) => {
    const missing = ofTenant.filter((revision) => !present.has(catalog.historyOf(revision)));
    const isLarge = missing.length > snapshot.policy.intake.maxRemoved * ofTenant.length;
    const doubt = isLarge
      ? `${missing.length} of ${ofTenant.length} documents would go`
      : unread && `it may be in ${unread.id}, which was too large to read`;
    return missing.map((last) => {
      // A document that moves to another tenant is closed to the first, and no rollback may open it again.
      const judged = removalOf(last, newIds.has(last.id) ? 'withdrawn' : 'removed', channel, catalog);
      const block = snapshot.blockOf(judged.draft);
      if (block) judged.draft.findings = [{ rule: 'blocked', outcome: 'reject', detail: `${block.source} is blocked` }];
      else if (doubt) judged.draft.findings = [{ rule: 'removals', outcome: 'hold', detail: doubt }];
      return judged;
    });
  });
}
