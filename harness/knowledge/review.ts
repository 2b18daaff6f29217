import { InputError } from '../core/errors.ts';
import { show } from '../core/explain.ts';
import { changeOf, type DocumentChange } from './diff.ts';
import { type ChunkRecord, type DocumentRecord, recorderOf } from './provenance.ts';
import { enqueue } from './queue.ts';
import { chunksOf, labelOf, type Revision } from './revision.ts';
import type { Reasoned } from './roles.ts';
import type { Snapshot } from './snapshot.ts';
import type { Catalog } from './storage/catalog.ts';
import { holds, minus, rangesOf } from './storage/ranges.ts';
import { decide, type Workspace } from './workspace.ts';

/** Numbers of revisions, or all that are in quarantine. */
export type Selection = readonly number[] | 'all';

export interface Inspection {
  document: DocumentRecord;
  chunks: ChunkRecord[];
  /** From the version that is live; absent if this is that one. */
  change?: DocumentChange;
}

export async function quarantine(snapshot: Snapshot): Promise<DocumentRecord[]> {
  return (await snapshot.catalog()).within(snapshot.state.held).map((await recorderOf(snapshot)).document);
}

export async function inspect(snapshot: Snapshot, number: number): Promise<Inspection> {
  const [catalog, recorder, active] = await Promise.all([snapshot.catalog(), recorderOf(snapshot), snapshot.active()]);
  const revision = requireRevision(number, catalog);
  const live = catalog.historyOf(revision).find((version) => holds(active?.revisions ?? [], version.number));
  const textOf = await snapshot.texts([revision, live ?? revision]);
  const after = revision.removal ? undefined : revision;
  const change = live === revision || !(live || after) ? undefined : changeOf(live, after, textOf);
  return { document: recorder.document(revision), chunks: await recorder.chunks(chunksOf(revision)), change };
}

/** Gives the numbers of those approved. `all` passes over blocked ones. */
export function approve(workspace: Workspace, selection: Selection, acting: Reasoned): Promise<number[]> {
  return decide(workspace, { ...acting, role: 'approval', action: 'approve' }, async (snapshot, signed) => {
    const { state, policy } = snapshot;
    const catalog = await snapshot.catalog();
    const chosen = selected(selection, snapshot, catalog).filter(
      (revision) => selection !== 'all' || !snapshot.blockOf(revision),
    );
    for (const revision of chosen) {
      const isOwn = policy.roles.approval !== undefined && revision.arrival.by === signed.by;
      const obstacle = isOwn
        ? `${signed.by} ingested it, so someone else has to`
        : obstacleTo(revision, snapshot, catalog);
      if (obstacle)
        throw new InputError(`Cannot approve revision ${revision.number} (${labelOf(revision)}): ${obstacle}.`);
    }
    const numbers = chosen.map(({ number }) => number);
    if (numbers.length === 0) return { result: [] };
    const revisions = rangesOf(numbers);
    const reviews = [...state.reviews, { ...signed, outcome: 'approved' as const, revisions }];
    return {
      state: { ...state, ...enqueue(state, chosen, catalog), reviews },
      details: { revisions },
      result: numbers,
    };
  });
}

/** Takes revisions out of quarantine, or out of the queue for the next publication. */
export function reject(workspace: Workspace, selection: Selection, acting: Reasoned): Promise<number[]> {
  return decide(workspace, { ...acting, role: 'approval', action: 'reject' }, async (snapshot, signed) => {
    const { state } = snapshot;
    const numbers = selected(selection, snapshot, await snapshot.catalog()).map(({ number }) => number);
    const settled = numbers.find((number) => !holds(state.held, number) && !holds(state.queued, number));
    if (settled !== undefined) {
      throw new InputError(
        `Revision ${settled} is neither in quarantine nor queued. For a published one, use rollback, block or remove.`,
      );
    }
    if (numbers.length === 0) return { result: [] };
    const revisions = rangesOf(numbers);
    const reviews = [...state.reviews, { ...signed, outcome: 'rejected' as const, revisions }];
    // Readers that were never published stop binding. Those of a revision that may have been do not.
    const detained = state.reviews.filter(({ outcome }) => outcome === 'rolled-back' || outcome === 'blocked');
    const unpublished = detained.reduce((rest, review) => minus(rest, review.revisions), revisions);
    const queues = {
      held: minus(state.held, revisions),
      queued: minus(state.queued, revisions),
      accepted: minus(state.accepted, unpublished),
    };
    return { state: { ...state, ...queues, reviews }, details: { revisions }, result: numbers };
  });
}

/** A person may overrule a stage or an earlier review, but no rule that rejects. */
function obstacleTo(revision: Revision, snapshot: Snapshot, catalog: Catalog): string | undefined {
  const [block, approval] = [snapshot.blockOf(revision), snapshot.approvalOf(revision)];
  if (block) return `${block.source} is blocked`;
  if (approval === 'quarantined') return undefined;
  if (approval === 'superseded' || snapshot.acceptedAfter(revision, catalog).length > 0)
    return 'a later delivery has taken its place';
  if (approval !== 'rejected') return 'it has been accepted already';
  const refusal = revision.findings?.find(({ outcome }) => outcome === 'reject');
  if (revision.chunks.length > 0 || (revision.removal && !refusal)) return undefined;
  return `${refusal?.detail ?? 'its text is no longer kept'}, so it has to be ingested again`;
}

function selected(selection: Selection, { state }: Snapshot, catalog: Catalog): Revision[] {
  if (selection === 'all') return catalog.within(state.held);
  if (!Array.isArray(selection))
    throw new InputError(`Expected a list of revision numbers, or "all", got ${show(selection)}`);
  return [...new Set(selection)].map((number) => requireRevision(number, catalog));
}

function requireRevision(number: number, catalog: Catalog): Revision {
  const revision = Number.isInteger(number) ? catalog.find(number) : undefined;
  if (revision) return revision;
  throw new InputError(`There is no revision ${show(number)}.`);
}
