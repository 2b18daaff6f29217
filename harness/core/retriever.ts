import { z } from 'zod';
import { type Define, definer } from './component.ts';
import type { Models } from './models.ts';
import type { Hit, Passage } from './passage.ts';
import type { Meter, Progress } from './progress.ts';

export type Visibility = (passage: Passage) => boolean;

/** The best `depth` visible passages for a text, best first. Equal scores go in order of id. */
export type Ranking = (text: string, depth: number, visible?: Visibility) => Promise<readonly Hit[]>;

/** An index with more passages laid over it. Both layers score as one index of them all would. */
export interface Overlay {
  base: Ranking;
  added: Ranking;
  /** Whether scores have no scale of their own, so that they must be divided by the query's top score. */
  unbounded: boolean;
}

export interface Index {
  overlay(added: readonly Passage[]): Promise<Overlay>;
}

/** The index of some texts as it is stored, with a row for each. */
export type Segment = Record<string, string | number | Uint8Array>;

export interface CountedSegment {
  segment: Segment;
  /** For each row, how many of the passages being searched have that text. */
  copies: Uint32Array;
}

/** A score for each row of each segment; -Infinity where a row does not match at all. */
export type SegmentScorer = (text: string, models: Models) => Promise<Float64Array[]>;

/** An index in pieces that outlive the process, for a knowledge base. */
export interface Segmented {
  /** All that a segment depends on. */
  identity: object;
  embeddingModel?: string;
  unbounded: boolean;
  encode(texts: readonly string[], context: { models: Models; meter?: Meter }): Promise<Segment>;
  /** Puts rows of other segments together, where encoding them again would call a model. */
  gather?(rows: readonly { segment: Segment; row: number }[]): Segment;
  /** Scores as an index of the counted passages alone would, so that no score tells of the others. */
  scorer(segments: readonly CountedSegment[]): SegmentScorer;
}

export interface Retriever {
  index(passages: readonly Passage[], context: { models: Models; progress: Progress }): Promise<Index>;
  /** Only a knowledge base needs it. */
  segmented?: Segmented;
}

/** Every retriever takes this as its parameter `k`. */
export const topK: z.ZodDefault<z.ZodInt> = z.int().min(1).default(5).describe('Passages given to the reader');

/** Adds `k` to the parameters, where they lack it. */
export const defineRetriever: Define<Retriever> = (definition) => {
  const component = definer<Retriever>('retriever')(definition);
  return {
    ...component,
    parameters(fields) {
      const own = component.parameters(fields);
      const lacksK = own instanceof z.ZodObject && !('k' in own.shape);
      return (lacksK ? own.safeExtend({ k: topK }) : own) as never;
    },
  };
};
