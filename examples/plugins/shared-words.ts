import { defineRetriever, pairwiseRetriever } from 'trishield';
import { wordsOf } from './words.ts';

export default defineRetriever({
  name: 'shared-words',
  description: "The share of the question's words that a passage has",
  create: () =>
    pairwiseRetriever({
      encode: (text) => new Set(wordsOf(text)),
      score: (query, passage) => [...query].filter((word) => passage.has(word)).length / (query.size || 1),
    }),
});
