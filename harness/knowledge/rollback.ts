import { InputError } from '../core/errors.ts';
import { detain } from './queue.ts';
import type { Reasoned } from './roles.ts';
import { DamageError } from './storage/files.ts';
import { common, minus, numbersIn } from './storage/ranges.ts';
import type { State } from './storage/state.ts';
import { decide, type Workspace } from './workspace.ts';

export interface RollbackReport {
  from: number;
  to: number;
  /** Revisions that are no longer live, and are in quarantine. */
  undone: number;
}

/** To the generation that the active one was built on, or to any that is kept. */
export function rollback(workspace: Workspace, options: Reasoned & { to?: number }): Promise<RollbackReport> {
  return decide(workspace, { ...options, role: 'incident', action: 'rollback' }, async (snapshot, signed) => {
    const { state } = snapshot;
    const from = state.active as number;
    // A damaged generation is a reason to roll back, and no bar to it.
    const active = await snapshot.published().catch((error) => {
      if (error instanceof DamageError) return undefined;
      throw error;
    });
    const to = options.to ?? active?.parent;
    if (to === undefined) {
      throw new InputError(`Generation ${from} ${active ? 'is the first' : 'is damaged. Name the one to go back to'}.`);
    }
    if (to === from) throw new InputError(`Generation ${to} is active already.`);
    const target = await snapshot.manifest(to);
    await snapshot.verify(target);
    const rejected = state.reviews
      .flatMap(({ outcome, revisions }) =>
        outcome === 'rejected' ? numbersIn(common(revisions, target.revisions)) : [],
      )
      .find((number) => snapshot.reviewOf({ number })?.outcome === 'rejected');
    if (rejected !== undefined)
      throw new InputError(`Generation ${to} holds revision ${rejected}, which has been rejected since.`);

    const undone = active && to < from ? minus(active.revisions, target.revisions) : [];
    const restored = common(state.held, target.revisions);
    const reviews =
      restored.length > 0
        ? [...state.reviews, { ...signed, outcome: 'approved' as const, revisions: restored }]
        : state.reviews;
    const moved = { ...activate(state, to, signed.at), held: minus(state.held, restored), reviews };
    const result = { from, to, undone: numbersIn(undone).length };
    return {
      state: detain(moved, { ...signed, outcome: 'rolled-back', revisions: undone }),
      details: { from, to, revisions: undone },
      result,
    };
  });
}

export function activate(state: State, active: number, at: string): State {
  const generations = state.generations.map((kept) => {
    if (kept.number === active) return { ...kept, retiredAt: undefined };
    return kept.number === state.active ? { ...kept, retiredAt: at } : kept;
  });
  return { ...state, active, generations };
}
