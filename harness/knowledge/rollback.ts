import { InputError } from '../core/errors.ts';
import type { Manifest } from './manifest.ts';
import { detain } from './queue.ts';
import type { Reasoned } from './roles.ts';
import type { Snapshot } from './snapshot.ts';
import { DamageError } from './storage/files.ts';
import { common, minus, numbersIn, type Ranges, rangesOf } from './storage/ranges.ts';
import type { Review, Signed, State } from './storage/state.ts';
import { decide, type Workspace } from './workspace.ts';

export interface RollbackReport {
  from: number;
  to: number;
  /** Revisions that were live or queued, and are now in quarantine. */
  undone: number;
}

/** To the generation that the active one was built on, or to any that is kept. */
export function rollback(workspace: Workspace, options: Reasoned & { to?: number }): Promise<RollbackReport> {
  return decide(workspace, { ...options, role: 'incident', action: 'rollback' }, async (snapshot, signed) => {
    const { state } = snapshot;
    const from = state.active;
    if (from === undefined) throw new InputError('Nothing has been published yet.');
    const active = await readable(from, snapshot);
    const to = options.to ?? active?.parent;
    if (to === undefined) {
      throw new InputError(`Generation ${from} ${active ? 'is the first' : 'is damaged. Name the one to go back to'}.`);
    }
    if (to === from) throw new InputError(`Generation ${to} is active already.`);
    const target = await snapshot.manifest(to);
    await snapshot.verify(target);
    const [rejected] = lastReviewed('rejected', target.revisions, snapshot);
    if (rejected !== undefined)
      throw new InputError(`Generation ${to} holds revision ${rejected}, which has been rejected since.`);

    const moved = reversed(await lineageOf(active, snapshot), await lineageOf(target, snapshot), snapshot, signed);
    const revisions = minus(moved.held, state.held);
    return {
      state: activate(moved, to, signed.at),
      details: { from, to, revisions },
      result: { from, to, undone: numbersIn(revisions).length },
    };
  });
}

/** Distrusts what the generations being left brought, and what was queued on top of them. Restores what the target needs. */
function reversed(left: Manifest[], entered: Manifest[], snapshot: Snapshot, signed: Signed): State {
  const { state } = snapshot;
  const [active, target] = [left[0], entered[0] as Manifest];
  const own = (lineage: Manifest[], other: Manifest[]): Manifest[] => lineage.filter((one) => !other.includes(one));
  const abandoned = own(left, entered);
  const removalsBy = (manifests: Manifest[]): number[] =>
    manifests.flatMap(({ tombstones }) => tombstones.flatMap(({ removedBy }) => removedBy ?? []));
  const fork = entered.find((one) => left.includes(one)) ?? target;
  const broughtBy = ({ revisions }: Manifest): number[] =>
    numbersIn(minus(minus(revisions, target.revisions), fork.revisions));

  const needed = rangesOf([...numbersIn(target.revisions), ...removalsBy(own(entered, left))]);
  const held = numbersIn(common(state.held, needed));
  const restored = rangesOf([...held, ...lastReviewed('rolled-back', needed, snapshot)]);
  const skipped = rangesOf(abandoned.slice(1).flatMap(broughtBy));
  const undone =
    active && abandoned.length > 0 ? [...broughtBy(active), ...removalsBy(abandoned), ...numbersIn(state.queued)] : [];
  const reviews: Review[] = [
    { ...signed, outcome: 'restored', revisions: restored },
    { ...signed, outcome: 'rolled-back', revisions: skipped },
  ];
  return detain(
    {
      ...state,
      held: minus(state.held, restored),
      reviews: [...state.reviews, ...reviews.filter(({ revisions }) => revisions.length > 0)],
    },
    { ...signed, outcome: 'rolled-back', revisions: minus(rangesOf(undone), needed) },
  );
}

function lastReviewed(outcome: Review['outcome'], among: Ranges, snapshot: Snapshot): number[] {
  return snapshot.state.reviews
    .flatMap((review) => (review.outcome === outcome ? numbersIn(common(review.revisions, among)) : []))
    .filter((number) => snapshot.reviewOf({ number })?.outcome === outcome);
}

/** A generation and those that it was built on, as far as they can be read. */
async function lineageOf(manifest: Manifest | undefined, snapshot: Snapshot): Promise<Manifest[]> {
  return manifest ? [manifest, ...(await lineageOf(await readable(manifest.parent, snapshot), snapshot))] : [];
}

/** A damaged generation is a reason to roll back, and no bar to it. */
async function readable(generation: number | undefined, snapshot: Snapshot): Promise<Manifest | undefined> {
  if (!snapshot.keeps(generation)) return undefined;
  return snapshot.manifest(generation as number).catch((error) => {
    if (error instanceof DamageError) return undefined;
    throw error;
  });
}

export function activate(state: State, active: number, at: string): State {
  const generations = state.generations.map((kept) => {
    if (kept.number === active) return { ...kept, retiredAt: undefined };
    return kept.number === state.active ? { ...kept, retiredAt: at } : kept;
  });
  return { ...state, active, generations };
}
