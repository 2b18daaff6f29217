import { once } from '../../core/collections.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Catalog } from '../storage/catalog.ts';
import { holds } from '../storage/ranges.ts';
import type { Delivery } from './delivery.ts';
import type { Circumstances } from './rules.ts';

export function circumstancesOf(delivery: Delivery, snapshot: Snapshot, catalog: Catalog): Circumstances {
  const { policy, state, blockOf } = snapshot;
  const { connector, options } = delivery;
  const isDistrusted = (revision: Revision): boolean =>
    blockOf(revision) !== undefined || (snapshot.reviewOf(revision)?.outcome ?? 'approved') !== 'approved';
  const seen = once(() => {
    const accepted = catalog.revisions.filter(
      (revision) => holds(state.accepted, revision.number) && !isDistrusted(revision),
    );
    return new Set(
      [...new Set(accepted.map(({ arrival }) => arrival))].map(({ tenant, domain }) => `${tenant}/${domain}`),
    );
  });
  const distrusted = once(
    () => new Map(catalog.revisions.filter(isDistrusted).map((one) => [`${one.arrival.tenant}/${one.hash}`, one])),
  );
  return {
    intake: policy.intake,
    connector,
    tenantLists: [policy.tenants, connector?.tenants, options.tenant === undefined ? undefined : [options.tenant]],
    blockOf,
    hasSeen: (tenant, domain) => seen().has(`${tenant}/${domain}`),
    distrusted: (tenant, hash) => distrusted().get(`${tenant}/${hash}`),
  };
}
