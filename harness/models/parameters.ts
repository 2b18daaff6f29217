import { z } from 'zod';
import type { Fields } from '../core/component.ts';
import { type ModelChoice, PRECISIONS, type Precision } from '../core/models.ts';

export const DEFAULT_PRECISION: Precision = 'int8';
export const DEFAULT_EMBEDDER: ModelChoice = {
  model: 'sentence-transformers/all-MiniLM-L6-v2',
  precision: DEFAULT_PRECISION,
};
export const DEFAULT_RERANKER = 'cross-encoder/ms-marco-MiniLM-L6-v2';

interface ModelParameters {
  model: z.ZodType<string>;
  revision: z.ZodType<string | undefined>;
  precision: z.ZodType<Precision>;
}

/** The parameters by which any component names a local model. */
export function modelParameters(fields: Fields, defaultModel: string): ModelParameters {
  return {
    model: fields.model().default(defaultModel).describe('Hugging Face repository, or a folder'),
    revision: z.string().min(1).optional().describe('Branch, tag or commit of the repository'),
    precision: z.enum(PRECISIONS).default(DEFAULT_PRECISION).describe('float32 matches PyTorch; int8 is faster'),
  };
}

export function modelCaption({ provider = 'local', model, precision }: ModelChoice): string {
  return provider === 'local' ? `${model}, ${precision}` : `${model} on ${provider}`;
}
