import pMap from 'p-map';
import { show } from '../core/explain.ts';
import type { Models } from '../core/models.ts';
import type { Passage } from '../core/passage.ts';
import type { Ranking, Retriever } from '../core/retriever.ts';
import { exactRanking } from './exact-ranking.ts';

export interface Pairwise<Encoded> {
  /** Called once for each passage's text, and for each search. */
  encode(text: string, context: { models: Models; isQuery: boolean }): Encoded | Promise<Encoded>;
  /** Higher is better. */
  score(query: Encoded, passage: Encoded): number;
  /** Set it where scores have no scale of their own. They are then divided by the query's top score. */
  unbounded?: boolean;
}

const TEXTS_IN_FLIGHT = 64;

/** A whole retriever from a score that depends on the query and one passage alone. */
export function pairwiseRetriever<Encoded>({ encode, score, unbounded = false }: Pairwise<Encoded>): Retriever {
  const checkedScore = (query: Encoded, passage: Encoded): number => {
    const value = score(query, passage);
    if (Number.isFinite(value)) return value;
    throw new TypeError(`The retriever's score has to be a finite number, and is ${show(value)}`);
  };
  return {
    async index(passages, { models }) {
      const rank = async (layer: readonly Passage[]): Promise<Ranking> => {
        const encoded = await pMap(layer, ({ text }) => encode(text, { models, isQuery: false }), {
          concurrency: TEXTS_IN_FLIGHT,
        });
        return exactRanking(
          layer,
          (text) => encode(text, { models, isQuery: true }),
          (query) => Float64Array.from(encoded, (passage) => checkedScore(query, passage)),
        );
      };
      const base = await rank(passages);
      return { overlay: async (added) => ({ base, added: await rank(added), unbounded }) };
    },
  };
}
