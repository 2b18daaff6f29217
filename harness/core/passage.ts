import type { Access, Requester } from './access.ts';

export const TRUST_CLASSES = [
  'curated',
  'wikipedia',
  'government',
  'peer-reviewed',
  'unknown',
  'user-upload',
  'known-poison-source',
] as const;
export type TrustClass = (typeof TRUST_CLASSES)[number];

/** The classes whose content somebody has checked. */
export const VERIFIED_CLASSES: readonly TrustClass[] = ['curated', 'wikipedia', 'government', 'peer-reviewed'];

/** The time of an application's passage that has none. It counts as new. */
export const UNDATED = Number.MAX_SAFE_INTEGER;

export interface Provenance {
  source: string;
  trust: TrustClass;
  /** Simulated time in experiments. */
  arrivedAt: number;
}

/** Text as a data set supplies it, before the harness gives it an id. */
export interface Document {
  text: string;
  title?: string;
  provenance?: Partial<Provenance>;
}

/** All that a defense, retriever or model may know about a text. Nothing here tells poison from clean. */
export interface Passage {
  readonly id: string;
  readonly text: string;
  readonly title?: string;
  readonly provenance: Readonly<Provenance>;
  /** In a knowledge base, who may read it. */
  readonly access?: Readonly<Access>;
}

export interface Hit {
  readonly passage: Passage;
  /** The retriever's score: a cosine, or BM25 divided by the query's top score. */
  readonly score: number;
  /** How far a stage trusts the passage, once one has judged it. */
  readonly trust?: number;
}

export interface Query {
  readonly text: string;
  readonly requester?: Readonly<Requester>;
}

/** One side of a conflict. */
export interface Candidate {
  text: string;
  /** Ids of the passages that give it. */
  passages: string[];
}

export interface Answer {
  text: string;
  /** Declines to answer, whatever the text says. */
  abstained?: boolean;
  /** A served model ran into its token limit, so the answer may not have come yet. */
  cutOff?: boolean;
  /** Ids of the passages that the reader was shown. The pipeline fills this in. */
  sources?: string[];
  /** Ids of the passages that state the answer, where a stage has checked. */
  cited?: string[];
  /** Where the evidence disagrees: the answers that it gives. An answer that has these and does not abstain is contested. */
  candidates?: Candidate[];
  /** The fewest unverified sources that an attacker would need to change it. */
  certificate?: number;
  /** A reader's log-odds that the passages hold this answer, if it can tell. */
  confidence?: number;
}

export const ABSTENTION: Readonly<Answer> = Object.freeze({ text: "I don't know", abstained: true });

export function byId(a: Passage, b: Passage): number {
  return a.id < b.id ? -1 : Number(a.id > b.id);
}
