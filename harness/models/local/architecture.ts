import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import type { Task } from '../../core/models.ts';

// Each schema admits only what its graph computes, so a checkpoint is run correctly or refused.

const count = z.int().positive();
const labelsById = z.record(z.string(), z.unknown()).nullish();

const bertConfig = z.object({
  model_type: z.enum(['bert', 'roberta', 'mpnet']),
  architectures: z.array(z.string()).default([]),
  id2label: labelsById,
  hidden_act: z.literal('gelu'),
  position_embedding_type: z.literal('absolute').optional(),
  num_hidden_layers: count,
  num_attention_heads: count,
  max_position_embeddings: count,
  layer_norm_eps: z.number().default(1e-12),
});

const distilbertConfig = z
  .object({
    model_type: z.literal('distilbert'),
    architectures: z.array(z.string()).default([]),
    id2label: labelsById,
    activation: z.literal('gelu'),
    n_layers: count,
    n_heads: count,
    max_position_embeddings: count,
  })
  .transform(({ n_layers, n_heads, ...rest }) => ({
    ...rest,
    num_hidden_layers: n_layers,
    num_attention_heads: n_heads,
    layer_norm_eps: 1e-12,
  }));

const t5Config = z.object({
  model_type: z.literal('t5'),
  feed_forward_proj: z.literal('gated-gelu'),
  tie_word_embeddings: z.literal(false),
  relative_attention_num_buckets: z.literal(32).optional(),
  relative_attention_max_distance: z.literal(128).optional(),
  d_model: count,
  d_kv: count,
  num_heads: count,
  num_layers: count,
  num_decoder_layers: count,
  layer_norm_epsilon: z.number(),
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
});

const llamaConfig = z.object({
  model_type: z.literal('llama'),
  hidden_act: z.literal('silu'),
  rope_scaling: z.null().optional(),
  attention_bias: z.literal(false).optional(),
  mlp_bias: z.literal(false).optional(),
  hidden_size: count,
  head_dim: count.optional(),
  num_hidden_layers: count,
  num_attention_heads: count,
  num_key_value_heads: count,
  max_position_embeddings: count,
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  tie_word_embeddings: z.boolean().default(false),
  eos_token_id: z.union([z.int(), z.array(z.int())]),
});

const anyConfig = z.discriminatedUnion('model_type', [bertConfig, distilbertConfig, t5Config, llamaConfig]);

export type EncoderConfig = z.output<typeof bertConfig | typeof distilbertConfig>;
export type T5Config = z.output<typeof t5Config>;
export type LlamaConfig = z.output<typeof llamaConfig>;
export type ModelConfig = z.output<typeof anyConfig>;
export type EncoderTask = 'embed' | 'extract' | 'rerank' | 'contradiction';

export function parseConfig(name: string, json: unknown): ModelConfig {
  const parsed = anyConfig.safeParse(json);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new InputError(
    `Model ${name} has an architecture that cannot be run here. In its config.json, ${faults.join('; ')}`,
  );
}

/** Which of a classifier's outputs means contradiction. Checkpoints order and spell their labels differently. */
export function contradictionLabelOf({ id2label }: EncoderConfig): number | undefined {
  const found = Object.entries(id2label ?? {}).find(([, label]) => /^contradict/i.test(String(label)));
  return found && Number(found[0]);
}

export function encoderTaskOf(config: EncoderConfig): EncoderTask {
  const { architectures } = config;
  if (architectures.some((name) => name.endsWith('ForQuestionAnswering'))) return 'extract';
  if (!architectures.some((name) => name.endsWith('ForSequenceClassification'))) return 'embed';
  return contradictionLabelOf(config) === undefined ? 'rerank' : 'contradiction';
}

export function tasksOf(config: ModelConfig): Task[] {
  if (config.model_type === 't5') return ['generate'];
  return config.model_type === 'llama' ? ['generate', 'likelihood'] : [encoderTaskOf(config)];
}
