import type { Ranges } from './storage/ranges.ts';

/** What a generation was indexed with. Its questions use the same, whatever the policy has become. */
export interface Retrieval {
  /** The retriever as the policy wrote it, and the folder that its paths start from. */
  written: unknown;
  folder: string;
  /** Names its segments in the packs. */
  key: string;
  name: string;
  embeddingModel?: string;
}

/** A revision that the generation before had, and this one has not. */
export interface Tombstone {
  revision: number;
  tenant: string;
  id: string;
  version: number;
  hash: string;
  why: 'replaced' | 'removed' | 'withdrawn' | 'blocked';
  /** For `removed`, the revision that removed it. */
  removedBy?: number;
}

/** What can be searched: a generation, or the candidate for one. */
export interface Contents {
  revisions: Ranges;
  texts: Ranges;
  retrieval: Retrieval;
}

export const TEST_KINDS = ['manifest', 'golden', 'negative', 'comparison'] as const;
export type TestKind = (typeof TEST_KINDS)[number];

export interface TestResult {
  kind: TestKind;
  /** `warned` and `waived` are failures that did not stop publication. */
  outcome: 'passed' | 'failed' | 'warned' | 'waived' | 'skipped';
  summary: string;
  failures: string[];
  /** New revisions that a failing question retrieved. */
  suspects?: number[];
  measures?: Record<string, number>;
}

export interface Manifest extends Contents {
  generation: number;
  parent?: number;
  publishedAt: string;
  publishedBy: string;
  reason?: string;
  documents: number;
  chunks: number;
  versions: { trishield: string; parsers: string[]; chunkers: string[] };
  tombstones: Tombstone[];
  tests: TestResult[];
}
