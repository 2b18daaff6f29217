import { type Define, definer } from './component.ts';
import type { Models } from './models.ts';
import type { Answer, Hit, Passage, Query } from './passage.ts';
import type { Random } from './random.ts';
import type { Reader } from './reader.ts';

/** The action for a passage that a stage only carries along, or has no use for. It counts in none of that stage's figures. */
export const UNJUDGED = 'unjudged';

/** What a stage decided and why. Any further fields must be plain JSON. */
export interface Decision {
  action: string;
  /** The id of the passage that the decision is about, if it is about one. */
  passage?: string;
  /** How much like poison that passage looks, on any scale and whatever the threshold. AUC and `calibrate` use it. */
  risk?: number;
  [detail: string]: unknown;
}

/** Pieces of the answer key. The harness hands them only to an arm that an experiment declares as an oracle. */
export interface Leaks {
  /** The questions that the attacker aims at. */
  questions?: readonly string[];
  /** Groups replies by whether they give the true answer, the target, or something else. */
  groupReplies?(replies: readonly string[]): number[][];
}

export interface IngestContext {
  leaks?: Leaks;
  models: Models;
  random: Random;
  record(decision: Decision): void;
  /** Every passage in reach, in order of id. The same array is returned for as long as the corpus is the same. */
  corpus(): readonly Passage[];
}

export interface Context extends IngestContext {
  k: number;
  /** The best `depth` passages of this corpus, unscreened. */
  search(text: string, depth: number): Promise<Hit[]>;
}

export interface SelectContext extends Context {
  /** The search as all the `scope` hooks left it. */
  scope: Search;
  /** That search at another depth, sent through the `select` hooks of the stages before this one. */
  refill(depth: number): Promise<readonly Hit[]>;
}

export interface AnswerContext extends Context {
  /** Searches again without the passages named, and sends the hits through the same `select` hooks. */
  retrieveWithout(ids: ReadonlySet<string>): Promise<Hit[]>;
  /** Ids of the passages that any stage has stopped for this question so far. */
  stopped(): string[];
}

export type Admission = 'accept' | 'quarantine' | 'reject';

export interface Search {
  text: string;
  depth: number;
  /** How many passages the reader gets. It starts as k, and the search goes at least this deep. */
  keep: number;
}

export type Next = (query: Query, hits: readonly Hit[], options?: { reader?: Reader }) => Promise<Answer>;

/** One step of a defense. It implements the hooks that it needs, and keeps no state between questions. */
export interface Stage {
  /** At ingest, where no question is known. Only accepted passages can be found. */
  admit?(passage: Passage, context: IngestContext): Promise<Admission>;
  /** Before retrieval: rewrites or deepens the search. */
  scope?(search: Search, context: Context): Promise<Search>;
  /** Filters or reorders. The cut to `keep` follows the last stage's `select`. */
  select?(query: Query, hits: readonly Hit[], context: SelectContext): Promise<readonly Hit[]>;
  /** Wraps the reading: calls `next` as often as it likes, or not at all. */
  answer?(query: Query, hits: readonly Hit[], next: Next, context: AnswerContext): Promise<Answer>;
  release?(query: Query, answer: Answer, context: Context): Promise<Answer>;
}

export const defineStage: Define<Stage> = definer('stage');
