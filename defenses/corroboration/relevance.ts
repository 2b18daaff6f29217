import { remember } from '../../harness/core/collections.ts';
import type { Model, Models } from '../../harness/core/models.ts';
import type { Passage, Query } from '../../harness/core/passage.ts';
import { dot } from '../../harness/core/vectors.ts';
import { Asked, isFiller } from '../../harness/text/asked.ts';

/**
 * A logistic regression for "the reader's answer from this passage is correct", fitted for the default models on
 * SQuAD and NQ-open. No term depends on another passage, so poison cannot lower a clean passage's score.
 */
const WEIGHTS = { constant: -4.07, rerank: 0.133, coverage: 2.094, cosine: 2.9, confidence: 0.126 };
/** The median for correct answers, which stands in where a reader gives none. */
const USUAL_CONFIDENCE = 5;

const indexed = new WeakMap<Passage, Asked>();

/** A passage's title and text, for looking up words. */
export function contentOf(passage: Passage): Asked {
  return remember(indexed, passage, () => new Asked(titled(passage)));
}

/** Log-odds that a reading is correct. */
export function strengthOf(relevance: number, confidence: number = USUAL_CONFIDENCE): number {
  return relevance + WEIGHTS.confidence * confidence;
}

/** Measures passages against one question. */
export class Gauge {
  readonly asked: Asked;
  readonly #question: string;
  readonly #models: Models;
  readonly #embedder: Model;
  readonly #reranker: Model;
  readonly #vectors = new Map<string, Promise<Float32Array>>();

  constructor({ text }: Query, models: Models, { embedder, reranker }: { embedder: Model; reranker: Model }) {
    this.asked = new Asked(text);
    this.#question = text;
    this.#models = models;
    this.#embedder = embedder;
    this.#reranker = reranker;
  }

  vectorOf(text: string): Promise<Float32Array> {
    return remember(this.#vectors, text, () => this.#models.call(this.#embedder, 'embed', { text }));
  }

  /** Not the retriever's score, whose scale varies, and under BM25 is set by whoever wrote the top passage. */
  async cosineOf({ text }: Passage): Promise<number> {
    return dot(...(await Promise.all([this.vectorOf(this.#question), this.vectorOf(text)])));
  }

  /** The strength that the passage has before it is read. */
  async relevanceOf(passage: Passage): Promise<number> {
    const [cosine, logit] = await Promise.all([
      this.cosineOf(passage),
      this.#models.call(this.#reranker, 'rerank', { question: this.#question, passage: titled(passage) }),
    ]);
    const sought = this.asked.words.filter((word) => !isFiller(word));
    const coverage = sought.filter((word) => !contentOf(passage).isNew(word)).length / (sought.length || 1);
    return WEIGHTS.constant + WEIGHTS.rerank * logit + WEIGHTS.coverage * coverage + WEIGHTS.cosine * cosine;
  }
}

function titled({ title, text }: Passage): string {
  return title ? `${title}. ${text}` : text;
}
