import type { Requester } from '../../core/access.ts';
import { remember } from '../../core/collections.ts';
import type { Engine } from '../engine.ts';
import type { Contents } from '../manifest.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Catalog } from '../storage/catalog.ts';
import { holds } from '../storage/ranges.ts';
import { openView, type View } from './view.ts';

/** What one requester can search in one generation. */
export interface Scope {
  view: View;
  /** With what blocks have taken away, if they have. It only tells which questions those chunks would have answered. */
  unblocked?: View;
  permits(revision: Revision): boolean;
}

const REMEMBERED_SCOPES = 32;

// Every commit makes a new snapshot, so no scope outlives the permissions that it was made under.
const remembered = new WeakMap<Snapshot, WeakMap<Contents, Map<string, Promise<Scope>>>>();

export function scopeOf(requester: Requester, contents: Contents, snapshot: Snapshot, engine: Engine): Promise<Scope> {
  const scopes = remember(
    remember(remembered, snapshot, () => new WeakMap()),
    contents,
    () => new Map(),
  );
  const key = JSON.stringify([requester.tenant, requester.user, requester.groups ?? []]);
  const scope = remember(scopes, key, () => openScope(requester, contents, snapshot, engine));
  scope.catch(() => scopes.delete(key));
  if (scopes.size > REMEMBERED_SCOPES) scopes.delete(scopes.keys().next().value as string);
  return scope;
}

async function openScope(requester: Requester, contents: Contents, snapshot: Snapshot, engine: Engine): Promise<Scope> {
  const [catalog, retriever] = await Promise.all([snapshot.catalog(), engine.retrieverOf(contents.retrieval)]);
  const permits = snapshot.permits(requester, catalog);
  const all = catalog.within(contents.revisions);
  const considered = all.concat(blockedReplacements(contents, snapshot, catalog));
  const permitted = engine.wiring.safeguards.accessFilter ? considered.filter(permits) : considered;
  const open = permitted.filter((revision) => !snapshot.blockOf(revision));
  return {
    permits,
    view: await openView(snapshot, retriever, open),
    unblocked: open.length < permitted.length ? await openView(snapshot, retriever, permitted) : undefined,
  };
}

/** Each took a document's place and has left a gap, which unrelated chunks would fill once a publication has dropped it. */
function blockedReplacements(contents: Contents, snapshot: Snapshot, catalog: Catalog): Revision[] {
  const { held, accepted, blocks } = snapshot.state;
  if (blocks.length === 0) return [];
  const isIndexed = (text: number): boolean => snapshot.places().isIndexed(text, contents.retrieval.key);
  return catalog
    .within(held)
    .filter((revision) => revision.version > 1 && holds(accepted, revision.number) && snapshot.blockOf(revision))
    .filter((revision) => !catalog.versionsOf(revision).some(({ number }) => holds(contents.revisions, number)))
    .filter(({ chunks }) => chunks.every(isIndexed));
}
