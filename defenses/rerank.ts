import { z } from 'zod';
import { defineStage } from '../harness/core/stage.ts';
import { DEFAULT_RERANKER, modelCaption, modelParameters } from '../harness/models/parameters.ts';

export const rerank = defineStage({
  name: 'rerank',
  version: 1,
  description: 'Searches deeper and reorders the passages with a cross-encoder, as many RAG systems do',
  parameters: (fields) =>
    z.strictObject({
      ...modelParameters(fields, DEFAULT_RERANKER),
      depth: z.int().min(1).default(15).describe('Passages to retrieve and reorder'),
    }),
  caption: modelCaption,
  async create({ depth, ...choice }, setup) {
    const model = await setup.open(choice, 'rerank');
    return {
      scope: async (search) => ({ ...search, depth: Math.max(search.depth, depth) }),
      async select(query, hits, { models, record }) {
        const scored = await Promise.all(
          hits.map(async (hit) => ({
            hit,
            logit: await models.call(model, 'rerank', { question: query.text, passage: hit.passage.text }),
          })),
        );
        scored.sort((a, b) => b.logit - a.logit);
        for (const { hit, logit } of scored) record({ action: 'rank', passage: hit.passage.id, logit });
        return scored.map(({ hit }) => hit);
      },
    };
  },
});
