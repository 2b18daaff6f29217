import { InputError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { check } from '../experiment/check.ts';
import { fileSource, objectSource } from '../experiment/source.ts';
import { type Policy, policySchema } from './policy.ts';
import type { Reasoned } from './roles.ts';
import { json } from './storage/files.ts';
import { decide, requireText, type Workspace } from './workspace.ts';

/** A YAML file, or the same content as an object. */
export type PolicySource = string | object;

export async function create(workspace: Workspace, given: PolicySource, by: string): Promise<void> {
  const event = {
    at: workspace.now().toISOString(),
    by: requireText(by, 'the name of who acts, in "by"'),
    role: 'admin',
  } as const;
  const { policy, written } = await readPolicy(given, workspace);
  await requireWorking(policy, policy, workspace);
  await workspace.store.create(policy, { ...event, action: 'init', details: { policy: written } });
}

/** The knowledge base keeps its own copy, so that no rule changes without an entry in the log. Gives the sections that changed. */
export async function setPolicy(workspace: Workspace, given: PolicySource, acting: Reasoned): Promise<string[]> {
  const { policy, written } = await readPolicy(given, workspace);
  return decide(workspace, { ...acting, role: 'admin', action: 'policy' }, async (snapshot, _, write) => {
    const keys = Object.keys({ ...snapshot.policy, ...policy }) as (keyof Policy)[];
    const changed = keys.filter((key) => hashOf(policy[key]) !== hashOf(snapshot.policy[key]));
    if (changed.length === 0) return { result: [] };
    await requireWorking(policy, snapshot.policy, workspace);
    const state = { ...snapshot.state, policy: await write('policy.json', json(policy)) };
    return { state, details: { changed, policy: written }, result: changed };
  });
}

/** Stages and the reader take effect at once, so a fault in them must stop the policy, and not every question after it. */
async function requireWorking(policy: Policy, earlier: Policy, workspace: Workspace): Promise<void> {
  const engine = await workspace.engine();
  await engine.guards(policy);
  if (policy.stages.length > 0 || hashOf(policy.reader) !== hashOf(earlier.reader)) await engine.pipeline(policy);
}

async function readPolicy(given: PolicySource, workspace: Workspace): Promise<{ policy: Policy; written: unknown }> {
  const source = typeof given === 'string' ? await fileSource(given) : objectSource(given, 'policy');
  const { content } = source;
  // A failed export must not pass for a policy with no roles and no tests.
  if (content === null) throw new InputError(`${source.placeOf([])}: the policy is empty. For the defaults, write {}`);
  const rules = check(policySchema, source);
  (await workspace.engine()).componentsIn(source);
  // As it will be read back, so that the seal of its log entry holds.
  return JSON.parse(JSON.stringify({ policy: { ...rules, folder: source.folder }, written: content }));
}
