import { z } from 'zod';
import { bytesOf, viewOf } from '../core/bytes.ts';
import { remember } from '../core/collections.ts';
import type { Models } from '../core/models.ts';
import type { Passage } from '../core/passage.ts';
import type { Meter } from '../core/progress.ts';
import { defineRetriever, type Ranking, type Segment, topK } from '../core/retriever.ts';
import { dot } from '../core/vectors.ts';
import { embedAll } from '../models/embed-all.ts';
import { embedderParameters, fitToProvider } from '../models/embedder-parameters.ts';
import { modelCaption } from '../models/parameters.ts';
import { POLICY_NAMES } from '../models/providers/policy.ts';
import { exactRanking } from './exact-ranking.ts';

export const dense = defineRetriever({
  name: 'dense',
  version: 1,
  description: 'Exact search by the cosine between embeddings of the question and of each passage',
  parameters: (fields) =>
    z
      .strictObject({
        k: topK,
        ...embedderParameters(fields),
        queryPrefix: z.string().default('').describe('Put before each question; E5 models expect "query: "'),
        passagePrefix: z.string().default('').describe('Put before each passage; E5 models expect "passage: "'),
      })
      .transform(fitToProvider(fields)),
  operational: POLICY_NAMES,
  isServed: ({ provider }) => provider !== 'local',
  caption: (parameters) => `${modelCaption(parameters)}, k = ${parameters.k}`,
  async create({ maxTokens, queryPrefix, passagePrefix, ...choice }, setup) {
    const model = await setup.open(choice, 'embed');
    const embedPassages = (texts: readonly string[], models: Models, meter?: Meter): Promise<Float32Array[]> =>
      embedAll(
        texts.map((text) => passagePrefix + text),
        model,
        models,
        { maxTokens, meter },
      );
    const embedQuery = (text: string, models: Models): Promise<Float32Array> =>
      models.call(model, 'embed', { text: queryPrefix + text, maxTokens });
    // Stored vectors have to outlast a new runtime, or a commit that leaves the weights alone.
    const { runtime, commit, ...weights } = model.identity;
    return {
      segmented: {
        identity: { index: 'vectors 1', ...weights, maxTokens, passagePrefix },
        embeddingModel: commit ? `${model.name}@${commit}` : model.name,
        unbounded: false,
        encode: async (texts, { models, meter }) => segmentOf(await embedPassages(texts, models, meter)),
        gather: (rows) => segmentOf(rows.map(({ segment, row }) => vectorsIn(segment)[row] as Float32Array)),
        scorer: (segments) => async (text, models) => {
          const query = await embedQuery(text, models);
          return segments.map(({ segment, copies }) => cosines(query, vectorsIn(segment), copies));
        },
      },
      async index(passages, { models, progress }) {
        const rank = async (layer: readonly Passage[], meter?: Meter): Promise<Ranking> => {
          const texts = layer.map(({ text }) => text);
          const vectors = await embedPassages(texts, models, meter).finally(() => meter?.finish());
          return exactRanking(
            layer,
            (text) => embedQuery(text, models),
            (query) => cosines(query, vectors),
          );
        };
        const base = await rank(passages, progress.start('Embedding the corpus', passages.length, 'items'));
        return { overlay: async (added) => ({ base, added: await rank(added), unbounded: false }) };
      },
    };
  },
});

function cosines(query: Float32Array, vectors: readonly Float32Array[], copies?: Uint32Array): Float64Array {
  const scores = new Float64Array(vectors.length);
  for (let index = 0; index < vectors.length; index++) {
    if (copies?.[index] !== 0) scores[index] = dot(query, vectors[index] as Float32Array);
  }
  return scores;
}

function segmentOf(vectors: readonly Float32Array[]): Segment {
  return { dimensions: vectors[0]?.length ?? 1, vectors: Buffer.concat(vectors.map(bytesOf)) };
}

const opened = new WeakMap<Segment, Float32Array[]>();

function vectorsIn(segment: Segment): Float32Array[] {
  return remember(opened, segment, () => {
    const [all, width] = [viewOf(Float32Array, segment.vectors as Uint8Array), Number(segment.dimensions)];
    return Array.from({ length: all.length / width }, (_, row) => all.subarray(row * width, (row + 1) * width));
  });
}
