import { z } from 'zod';
import { NOBODY } from '../core/access.ts';
import { InputError } from '../core/errors.ts';
import { name, names, tenantName } from './document.ts';
import { removalOf } from './intake/removals.ts';
import { store } from './intake/storing.ts';
import { checked } from './options.ts';
import type { Revision } from './revision.ts';
import type { Catalog } from './storage/catalog.ts';
import { decide, type Workspace } from './workspace.ts';

const removeOptions = z.strictObject({ tenant: tenantName, id: name, by: name, reason: z.string() });
const restrictOptions = removeOptions
  .extend({ users: names.optional(), groups: names.optional(), lift: z.boolean().default(false) })
  .refine(({ users, groups, lift }) => lift !== Boolean(users || groups), 'expected users or groups, or else lift');

export type RemoveOptions = z.input<typeof removeOptions>;
export type RestrictOptions = z.input<typeof restrictOptions>;

/** Nobody can read the document from now on, in any generation. The next one has a tombstone for it. */
export async function remove(workspace: Workspace, given: RemoveOptions): Promise<void> {
  const { tenant, id, ...acting } = checked(removeOptions, given, 'remove');
  return decide(workspace, { ...acting, role: 'incident', action: 'remove' }, async (snapshot, { by, at }, write) => {
    const catalog = await snapshot.catalog();
    const removal = removalOf(lastOf(tenant, id, catalog), NOBODY, { by, at }, catalog);
    const { stored } = await store([removal], snapshot, write);
    // It stays out of the queue, where a reviewer or a rollback could take it back.
    return { state: { ...stored.state, queued: snapshot.state.queued }, details: { tenant, id }, result: undefined };
  });
}

/** A limit on top of the document's own and of earlier ones, on every version, until it is lifted. */
export async function restrict(workspace: Workspace, given: RestrictOptions): Promise<void> {
  const { tenant, id, users, groups, lift, ...acting } = checked(restrictOptions, given, 'restrict');
  const action = lift ? 'lift-restriction' : 'restrict';
  return decide(workspace, { ...acting, role: 'incident', action }, async (snapshot, signed) => {
    const { state } = snapshot;
    const others = state.restrictions.filter((other) => other.tenant !== tenant || other.id !== id);
    if (!lift) lastOf(tenant, id, await snapshot.catalog());
    else if (others.length === state.restrictions.length) throw new InputError(`${tenant}/${id} has no restriction.`);
    const restrictions = lift ? others : [...state.restrictions, { tenant, id, users, groups, ...signed }];
    return { state: { ...state, restrictions }, details: { tenant, id, users, groups }, result: undefined };
  });
}

function lastOf(tenant: string, id: string, catalog: Catalog): Revision {
  const last = catalog.history(tenant, id).at(-1);
  if (last) return last;
  throw new InputError(`Tenant ${tenant} has no document ${id}.`);
}
