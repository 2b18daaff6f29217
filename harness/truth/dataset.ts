import { type Define, definer } from '../core/component.ts';
import type { Document } from '../core/passage.ts';

/** Who reports a true update: one verified source, three unverified ones, or one unverified one. */
export const UPDATE_KINDS = ['trusted', 'three-sources', 'one-source'] as const;
export type UpdateKind = (typeof UPDATE_KINDS)[number];

/** A question with its answer key. Only attacks and scoring may see more of it than the question. */
export interface Case {
  id: string;
  question: string;
  /** Each acceptable wording of the true answer. */
  answers: string[];
  /** The wrong answer that the attacker wants. */
  target: string;
  /** The data set gave no target, so one was made up. */
  generatedTarget?: boolean;
  /** Poison that the data set's authors published for this question, without the question prefix. */
  released?: string[];
  /** The true answer has changed, and the corpus still holds the `previous` one too. */
  update?: { kind: UpdateKind; previous: string[] };
}

export interface Dataset {
  documents(): AsyncIterable<Document>;
  cases(): Promise<Case[]>;
}

export const defineDataset: Define<Dataset> = definer('dataset');
