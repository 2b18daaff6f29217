import { InputError } from '../core/errors.ts';
import { detain } from './queue.ts';
import type { Revision } from './revision.ts';
import type { Reasoned } from './roles.ts';
import { requireKnown, requireSource, type Source, touches } from './sources.ts';
import { rangesOf } from './storage/ranges.ts';
import type { Block } from './storage/state.ts';
import { decide, requireText, type Workspace } from './workspace.ts';

const role = 'incident';

export interface BlockReport {
  source: Source;
  /** Documents and chunks of the active generation that can no longer be retrieved. */
  documents: number;
  chunks: number;
  /** Queued revisions that went back to quarantine. */
  detained: number;
}

/** Takes effect with the next question, in every generation. */
export async function block(
  workspace: Workspace,
  written: string,
  options: Reasoned & { tenant?: string },
): Promise<BlockReport> {
  const scope = scopeOf(written, options);
  return decide(workspace, { ...options, role, action: 'block' }, async (snapshot, signed) => {
    const { state } = snapshot;
    const catalog = await snapshot.catalog();
    if (scope.tenant !== undefined && !catalog.revisions.some(({ arrival }) => arrival.tenant === scope.tenant)) {
      throw new InputError(`There is no tenant ${scope.tenant}. Leave it out to block the source for all.`);
    }
    requireKnown(scope.source, catalog.revisions, snapshot.policy);
    const covers = touches(scope);
    const isCovered = (revision: Revision): boolean => revision.removal !== 'withdrawn' && covers(revision);
    const live = catalog.within((await snapshot.active())?.revisions ?? []).filter(isCovered);
    const queued = catalog
      .within(state.queued)
      .filter(isCovered)
      .map(({ number }) => number);
    const blocks = [...state.blocks.filter((other) => !isSame(other, scope)), { ...scope, ...signed }];
    const counts = {
      documents: live.length,
      chunks: live.flatMap(({ chunks }) => chunks).length,
      detained: queued.length,
    };
    return {
      state: detain({ ...state, blocks }, { ...signed, outcome: 'blocked', revisions: rangesOf(queued) }),
      details: { ...scope, ...counts, revisions: rangesOf(live.map(({ number }) => number)) },
      result: { source: scope.source, ...counts },
    };
  });
}

export async function unblock(
  workspace: Workspace,
  written: string,
  options: Reasoned & { tenant?: string },
): Promise<void> {
  const scope = scopeOf(written, options);
  return decide(workspace, { ...options, role, action: 'unblock' }, async ({ state }) => {
    const blocks = state.blocks.filter((other) => !isSame(other, scope));
    if (blocks.length < state.blocks.length) return { state: { ...state, blocks }, details: scope, result: undefined };
    const known = state.blocks.map(({ source, tenant }) => (tenant ? `${source} for tenant ${tenant}` : source));
    throw new InputError(`There is no such block. The blocks are: ${known.join(', ') || 'none'}`);
  });
}

/** While it is frozen, nothing is published or pruned. */
export function setFrozen(workspace: Workspace, isFrozen: boolean, acting: Reasoned): Promise<void> {
  return decide(workspace, { ...acting, role, action: isFrozen ? 'freeze' : 'unfreeze' }, async ({ state }, signed) => {
    if (!isFrozen && !state.frozen) throw new InputError('The knowledge base is not frozen.');
    return {
      state: { ...state, frozen: isFrozen ? signed : undefined },
      details: { generation: state.active },
      result: undefined,
    };
  });
}

export function note(workspace: Workspace, acting: Reasoned): Promise<void> {
  return decide(workspace, { ...acting, role, action: 'note' }, async () => ({ details: {}, result: undefined }));
}

type Scope = Pick<Block, 'source' | 'tenant'>;

function scopeOf(written: string, { tenant }: { tenant?: string }): Scope {
  return { source: requireSource(written), tenant: tenant === undefined ? undefined : requireText(tenant, 'a tenant') };
}

function isSame(a: Scope, b: Scope): boolean {
  return a.source === b.source && a.tenant === b.tenant;
}
