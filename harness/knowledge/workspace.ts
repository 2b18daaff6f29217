import { InputError } from '../core/errors.ts';
import { show } from '../core/explain.ts';
import type { Engine } from './engine.ts';
import type { Acting, Reasoned, Role } from './roles.ts';
import type { Snapshot } from './snapshot.ts';
import type { Signed, State } from './storage/state.ts';
import type { Store, Write } from './storage/store.ts';

/** What every operation works with. */
export interface Workspace {
  store: Store;
  /** Loaded on first use, so that a rollback waits for no stage or model. */
  engine(): Promise<Engine>;
  now(): Date;
}

export interface Deed<Result> {
  result: Result;
  /** For the audit log. Without it nothing is committed. */
  details?: Record<string, unknown>;
  state?: State;
  /** In place of the one that was set out on. */
  action?: string;
}

export const DAY_MS = 86_400_000;

export function requireText(value: unknown, what: string): string {
  if (typeof value === 'string' && value.trim() !== '') return value.trim().normalize('NFC');
  throw new InputError(`Expected ${what}, got ${show(value)}`);
}

/** Makes a change as someone in a role, and logs it. An attempt without the role is logged too. */
export async function act<Result>(
  { store, now }: Workspace,
  { role, action, ...acting }: Acting & { role: Role; action: string },
  work: (snapshot: Snapshot, write: Write, stamp: Omit<Signed, 'reason'>) => Promise<Deed<Result>>,
): Promise<Result> {
  const by = requireText(acting.by, 'the name of who acts, in "by"');
  const done = await store.change<Deed<Result> | undefined>(async (snapshot, write) => {
    const stamp = { at: now().toISOString(), by };
    if (snapshot.policy.roles[role]?.includes(by) === false) {
      const event = { ...stamp, role, action: 'denied', details: { attempted: action } };
      return { commit: { state: snapshot.state, event }, result: undefined };
    }
    const deed = await work(snapshot, write, stamp);
    const { details, state = snapshot.state } = deed;
    return {
      commit: details && { state, event: { ...stamp, role, action: deed.action ?? action, details } },
      result: deed,
    };
  });
  if (!done) throw new InputError(`The policy does not give ${by} the ${role} role, which ${action} needs.`);
  return done.result;
}

/** As {@link act}, for a decision that needs a reason. */
export async function decide<Result>(
  workspace: Workspace,
  { reason: given, ...acting }: Reasoned & { role: Role; action: string },
  work: (snapshot: Snapshot, signed: Signed, write: Write) => Promise<Deed<Result>>,
): Promise<Result> {
  const reason = requireText(given, 'a reason');
  return act(workspace, acting, async (snapshot, write, stamp) => {
    const deed = await work(snapshot, { ...stamp, reason }, write);
    return { ...deed, details: deed.details && { ...deed.details, reason } };
  });
}
