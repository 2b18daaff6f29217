import { resolve } from 'node:path';
import { once } from '../core/collections.ts';
import type { Component } from '../core/component.ts';
import { type Progress, SILENT } from '../core/progress.ts';
import { Registry } from '../core/registry.ts';
import type { ModelSeam } from '../models/seam.ts';
import type { PolicySource } from './administration.ts';
import type { Engine, Safeguards, Wiring } from './engine.ts';
import { KnowledgeBase } from './knowledge-base.ts';
import { Store } from './storage/store.ts';
import type { Workspace } from './workspace.ts';

export interface Opening {
  /** Every stage, reader and retriever that a policy may name. */
  components(): Promise<readonly Component[]>;
  progress?: Progress;
  threads?: number;
  now?(): Date;
  /** An experiment's models, which then also cache the questions. They are the experiment's to close. */
  models?: Wiring['models'];
  safeguards?: Partial<Safeguards>;
  /** Makes the knowledge base first. */
  create?: { policy: PolicySource; by: string };
}

export async function open(folder: string, opening: Opening): Promise<KnowledgeBase> {
  const { progress = SILENT, threads, now = () => new Date(), create } = opening;
  let seam: ModelSeam | undefined;
  // BM25 and the lexical reader never need it.
  const loaded = once(async () => {
    seam = new (await import('../models/seam.ts')).ModelSeam({ progress, threads });
    return seam;
  });
  const own: Pick<Wiring, 'models' | 'privateModels'> = {
    models: {
      open: async (...choice) => (await loaded()).open(...choice),
      call: async (...call) => (await loaded()).call(...call),
    },
    privateModels: { call: async (...call) => (await loaded()).private.call(...call) },
  };
  const models = opening.models ? { models: opening.models, privateModels: opening.models } : own;
  const engine = once(async (): Promise<Engine> => {
    const [{ Engine }, components] = await Promise.all([import('./engine.ts'), opening.components()]);
    const safeguards = { accessFilter: true, quotedPrompt: true, ...opening.safeguards };
    return new Engine({ ...models, registry: new Registry(components), progress, safeguards });
  });

  const workspace: Workspace = { store: new Store(resolve(folder)), engine, now };
  if (create) await (await import('./administration.ts')).create(workspace, create.policy, create.by);
  await workspace.store.read(async () => {});
  return new KnowledgeBase(workspace, async () => seam?.close());
}
