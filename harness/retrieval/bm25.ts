import { z } from 'zod';
import { remember, sum } from '../core/collections.ts';
import type { Passage } from '../core/passage.ts';
import { defineRetriever, type Ranking, type Segment, topK } from '../core/retriever.ts';
import { exactRanking } from './exact-ranking.ts';
import { type InvertedIndex, invert, invertedFrom, invertToSegment, termsOf } from './inverted-index.ts';

const parameters = z.strictObject({
  k: topK,
  k1: z.number().min(0).default(0.9).describe('How fast repeats of a term stop counting'),
  b: z.number().min(0).max(1).default(0.4).describe('How much length counts against a passage'),
});

export const bm25 = defineRetriever({
  name: 'bm25',
  version: 1,
  description: 'Okapi BM25 over stemmed English words; needs no model',
  citation: 'Robertson and Zaragoza, The Probabilistic Relevance Framework: BM25 and Beyond (2009)',
  parameters: () => parameters,
  caption: ({ k }) => `k = ${k}`,
  create: (constants) => ({
    async index(passages) {
      const base = layerOf(invert(passages.map(({ text }) => text)));
      return {
        async overlay(addedPassages) {
          const added = layerOf(invert(addedPassages.map(({ text }) => text)));
          const rank = (own: readonly Passage[], layer: Layer): Ranking =>
            exactRanking(own, termsOf, (terms) => scoreLayer(weigh(terms, [base, added]), layer, constants));
          return { base: rank(passages, base), added: rank(addedPassages, added), unbounded: true };
        },
      };
    },
    segmented: {
      identity: { index: 'sorted postings 1' },
      unbounded: true,
      encode: async (texts) => invertToSegment(texts),
      scorer(segments) {
        const layers = segments.map(({ segment, copies }) =>
          layerOf(
            remember(opened, segment, () => invertedFrom(segment)),
            copies,
          ),
        );
        return async (text) => {
          const query = weigh(termsOf(text), layers);
          return layers.map((layer) => scoreLayer(query, layer, constants).map((score) => score || -Infinity));
        };
      },
    },
  }),
});

const opened = new WeakMap<Segment, InvertedIndex>();

interface Layer extends InvertedIndex {
  /** How often each passage counts; once, if absent. */
  copies?: Uint32Array;
  size: number;
  totalLength: number;
}

interface WeighedQuery {
  terms: { term: string; rarity: number }[];
  meanLength: number;
}

function layerOf(index: InvertedIndex, copies?: Uint32Array): Layer {
  const size = copies?.reduce((total, count) => total + count, 0) ?? index.lengths.length;
  const totalLength = index.lengths.reduce((total, length, row) => total + length * (copies?.[row] ?? 1), 0);
  return { ...index, copies, size, totalLength };
}

/** With the statistics of all layers, since added passages make their terms commoner. */
function weigh(terms: readonly string[], layers: readonly Layer[]): WeighedQuery {
  const size = sum(layers.map((layer) => layer.size));
  return {
    meanLength: sum(layers.map(({ totalLength }) => totalLength)) / size,
    terms: terms.map((term) => {
      const holders = sum(layers.map((layer) => holdersOf(term, layer)));
      return { term, rarity: Math.log(1 + (size - holders + 0.5) / (holders + 0.5)) };
    }),
  };
}

function holdersOf(term: string, { postings, copies }: Layer): number {
  const list = postings.get(term) ?? [];
  if (!copies) return list.length / 2;
  let holders = 0;
  for (let i = 0; i < list.length; i += 2) holders += copies[list[i] as number] as number;
  return holders;
}

function scoreLayer(
  { terms, meanLength }: WeighedQuery,
  layer: Layer,
  { k1, b }: z.output<typeof parameters>,
): Float64Array {
  const scores = new Float64Array(layer.lengths.length);
  for (const { term, rarity } of terms) {
    const list = layer.postings.get(term) ?? [];
    for (let i = 0; i < list.length; i += 2) {
      const passage = list[i] as number;
      const count = list[i + 1] as number;
      const damping = k1 * (1 - b + (b * (layer.lengths[passage] as number)) / meanLength);
      scores[passage] = (scores[passage] as number) + (rarity * count * (k1 + 1)) / (count + damping);
    }
  }
  return scores;
}
