import type { Component } from './core/component.ts';
import type { Progress } from './core/progress.ts';
import type { PolicySource } from './knowledge/administration.ts';
import type { KnowledgeBase } from './knowledge/knowledge-base.ts';
import { type Opening, open } from './knowledge/open.ts';

export interface KnowledgeBaseOptions {
  /** Your own stages and readers, which the policy may then name. */
  components?: readonly Component[];
  progress?: Progress;
  /** Cores for local models; all of them by default. */
  threads?: number;
  /** The clock, for tests and simulations. */
  now?(): Date;
}

export function openKnowledgeBase(folder: string, options: KnowledgeBaseOptions = {}): Promise<KnowledgeBase> {
  return open(folder, openingOf(options));
}

/** Makes a knowledge base in a new or empty folder. `policy` is a YAML file, or the same content as an object. */
export function createKnowledgeBase(
  folder: string,
  options: KnowledgeBaseOptions & { by: string; policy?: PolicySource },
): Promise<KnowledgeBase> {
  return open(folder, { ...openingOf(options), create: { by: options?.by, policy: options?.policy ?? {} } });
}

/** Field by field, so that no application can switch a safeguard off. */
function openingOf({ components = [], progress, threads, now }: KnowledgeBaseOptions = {}): Opening {
  return {
    components: async () => [...(await import('./answering-components.ts')).ANSWERING, ...components],
    progress,
    threads,
    now,
  };
}
