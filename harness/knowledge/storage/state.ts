import type { Access } from '../../core/access.ts';
import type { Source } from '../sources.ts';
import type { FileRef } from './files.ts';
import type { Ranges } from './ranges.ts';

/** Who decided something, when and why. */
export interface Signed {
  by: string;
  at: string;
  reason: string;
}

export interface Block extends Signed {
  source: Source;
  /** Every tenant, if absent. */
  tenant?: string;
}

export interface Restriction extends Signed, Access {
  id: string;
}

export interface Review extends Signed {
  outcome: 'approved' | 'rejected' | 'rolled-back' | 'restored' | 'blocked' | 'superseded';
  revisions: Ranges;
}

/** Chunk texts, each stored once in the whole knowledge base, and their segment in each retriever's index. */
export interface Pack {
  /** Of its texts, in the order of the rows. */
  numbers: Ranges;
  texts: FileRef;
  segments: Record<string, FileRef>;
}

export interface KeptGeneration {
  number: number;
  manifest: FileRef;
  /** When it last stopped being the active one. */
  retiredAt?: string;
}

/** All that can change. Only `active` moves in a rollback, which is why blocks and permissions outlast one. */
export interface State {
  policy: FileRef;
  catalogs: FileRef[];
  packs: Pack[];
  /** Numbers are never used twice. */
  next: { revision: number; text: number; generation: number };
  /** Revisions that have ever passed intake or review, less those then rejected before they were published. */
  accepted: Ranges;
  /** Those that await the next publication. */
  queued: Ranges;
  /** Those in quarantine. */
  held: Ranges;
  reviews: Review[];
  generations: KeptGeneration[];
  active?: number;
  /** The first revision after the first publication. Monitoring takes those before it for normal. */
  baseline?: number;
  frozen?: Signed;
  blocks: Block[];
  restrictions: Restriction[];
}

export function firstState(policy: FileRef): State {
  const lists = { accepted: [], queued: [], held: [], reviews: [], generations: [], blocks: [], restrictions: [] };
  return { policy, catalogs: [], packs: [], next: { revision: 1, text: 1, generation: 1 }, ...lists };
}

export function filesOf({ policy, catalogs, packs, generations }: State): FileRef[] {
  return [
    policy,
    ...catalogs,
    ...packs.flatMap(({ texts, segments }) => [texts, ...Object.values(segments)]),
    ...generations.map(({ manifest }) => manifest),
  ];
}
