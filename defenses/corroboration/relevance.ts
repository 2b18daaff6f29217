import { once, remember } from '../../harness/core/collections.ts';
import type { Model, Models } from '../../harness/core/models.ts';
import type { Hit, Passage, Query } from '../../harness/core/passage.ts';
import { dot } from '../../harness/core/vectors.ts';
import { Asked, isFiller } from '../../harness/text/asked.ts';

/** How one passage bears on the question. */
export interface Measures {
  hit: Hit;
  vector: Float32Array;
  /** Not the retriever's score, whose scale varies, and under BM25 is set by whoever wrote the top passage. */
  cosine: number;
  rerank: number;
  /** The share of the question's words that it holds. */
  coverage: number;
}

/**
 * A logistic regression for "the span extracted from this passage is correct", fitted for the default models on SQuAD and NQ-open.
 * `background` is the cosine at the end of the search: where a whole article is close to the question, being close means less.
 */
const WEIGHTS = { constant: -2.8, rerank: 0.171, coverage: 1.209, cosine: 3.205, background: -4.93, confidence: 0.15 };
/** The median for correct answers, which stands in where a reader gives none. */
const USUAL_CONFIDENCE = 5;

const indexed = new WeakMap<Passage, Asked>();

/** A passage's title and text, for looking up words. */
export function contentOf(passage: Passage): Asked {
  return remember(indexed, passage, () => new Asked(titled(passage)));
}

/** The strength that a passage has before it is read. */
export function relevanceOf({ rerank, coverage, cosine }: Measures, background: number): number {
  const own = WEIGHTS.rerank * rerank + WEIGHTS.coverage * coverage + WEIGHTS.cosine * cosine;
  return WEIGHTS.constant + own + WEIGHTS.background * background;
}

/** Log-odds that a reading is correct. */
export function strengthOf(relevance: number, confidence: number = USUAL_CONFIDENCE): number {
  return relevance + WEIGHTS.confidence * confidence;
}

export function measurer(
  { text: question }: Query,
  models: Models,
  { embedder, reranker }: { embedder: Model; reranker: Model },
): (hit: Hit) => Promise<Measures> {
  const sought = new Asked(question).words.filter((word) => !isFiller(word));
  const questionVector = once(() => models.call(embedder, 'embed', { text: question }));
  return async (hit) => {
    const { passage } = hit;
    const [asked, vector, rerank] = await Promise.all([
      questionVector(),
      models.call(embedder, 'embed', { text: passage.text }),
      models.call(reranker, 'rerank', { question, passage: titled(passage) }),
    ]);
    const coverage = sought.filter((word) => !contentOf(passage).isNew(word)).length / (sought.length || 1);
    return { hit, vector, cosine: dot(asked, vector), rerank, coverage };
  };
}

function titled({ title, text }: Passage): string {
  return title ? `${title}. ${text}` : text;
}
