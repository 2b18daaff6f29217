import { InputError } from '../../../core/errors.ts';
import { type EncoderConfig, encoderTaskOf } from '../architecture.ts';
import type { Workshop } from '../family.ts';
import { NONE, type Value } from '../graph.ts';

/** Where an architecture keeps its tensors. */
interface Layout {
  layers: string;
  queryKeyValue: string[];
  attentionOutput: string;
  attentionNorm: string;
  expand: string;
  contract: string;
  outputNorm: string;
  classifier: { hidden: string; activation: string; output: string };
}

const BERT: Layout = {
  layers: 'encoder.layer',
  queryKeyValue: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
  attentionOutput: 'attention.output.dense',
  attentionNorm: 'attention.output.LayerNorm',
  expand: 'intermediate.dense',
  contract: 'output.dense',
  outputNorm: 'output.LayerNorm',
  classifier: { hidden: 'pooler.dense', activation: 'Tanh', output: 'classifier' },
};
const ROBERTA: Layout = {
  ...BERT,
  classifier: { hidden: 'classifier.dense', activation: 'Tanh', output: 'classifier.out_proj' },
};
const LAYOUTS: Record<EncoderConfig['model_type'], Layout> = {
  bert: BERT,
  roberta: ROBERTA,
  mpnet: {
    ...ROBERTA,
    queryKeyValue: ['attention.attn.q', 'attention.attn.k', 'attention.attn.v'],
    attentionOutput: 'attention.attn.o',
    attentionNorm: 'attention.LayerNorm',
  },
  distilbert: {
    layers: 'transformer.layer',
    queryKeyValue: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
    attentionOutput: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: 'ffn.lin1',
    contract: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
    classifier: { hidden: 'pre_classifier', activation: 'Relu', output: 'classifier' },
  },
};

const SEGMENT_TABLE = 'embeddings.token_type_embeddings.weight';

/** The BERT family. Its output is each token's state, each token's start and end logits, or a logit for each label. */
export function buildEncoder(config: EncoderConfig, { graph, linear, weights }: Workshop): void {
  const layout = LAYOUTS[config.model_type];
  const constant = (key: string): Value => graph.constant(weights.get(key));
  const project = (input: Value, key: string): Value => linear.apply(input, weights.get(`${key}.weight`));
  const lookUp = (table: string, input: string): Value =>
    graph.apply('Gather', [constant(table), graph.input(input, 'int32')]);
  const addBias = (input: Value, key: string): Value => graph.apply('Add', [input, constant(`${key}.bias`)]);
  // The runtime's fused SkipLayerNormalization takes several times as long as these two.
  const addAndNormalize = (input: Value, residual: Value, norm: string): Value =>
    graph.apply(
      'LayerNormalization',
      [graph.apply('Add', [input, residual]), constant(`${norm}.weight`), constant(`${norm}.bias`)],
      { epsilon: { float: config.layer_norm_eps } },
    );

  let state = lookUp('embeddings.word_embeddings.weight', 'ids');
  if (weights.has(SEGMENT_TABLE)) state = graph.apply('Add', [state, lookUp(SEGMENT_TABLE, 'segments')]);
  state = addAndNormalize(state, lookUp('embeddings.position_embeddings.weight', 'positions'), 'embeddings.LayerNorm');
  const positionBias = config.model_type === 'mpnet' ? graph.input('positionBias', 'float32') : NONE;

  for (let index = 0; index < config.num_hidden_layers; index++) {
    const at = (key: string): string => `${layout.layers}.${index}.${key}`;
    const finish = (input: Value, key: string, norm: string): Value =>
      addAndNormalize(addBias(project(input, at(key)), at(key)), state, at(norm));
    const biases = weights.stacked(layout.queryKeyValue.map((key) => `${at(key)}.bias`));
    const attended = graph.apply(
      'microsoft.MultiHeadAttention',
      [...layout.queryKeyValue.map((key) => project(state, at(key))), graph.constant(biases), NONE, positionBias],
      { num_heads: config.num_attention_heads },
    );
    state = finish(attended, layout.attentionOutput, layout.attentionNorm);
    const expanded = project(state, at(layout.expand));
    const activated = graph.apply('microsoft.BiasGelu', [expanded, constant(`${at(layout.expand)}.bias`)]);
    state = finish(activated, layout.contract, layout.outputNorm);
  }

  // The heads are tiny, so they stay exact.
  const head = (input: Value, key: string): Value =>
    addBias(linear.apply(input, weights.get(`${key}.weight`), 'float32'), key);
  const task = encoderTaskOf(config);
  if (task === 'extract') state = head(state, 'qa_outputs');
  if (task === 'rerank' || task === 'contradiction') {
    const { hidden, activation, output } = layout.classifier;
    const labels = weights.get(`${output}.bias`).data.length;
    if (task === 'rerank' && labels !== 1)
      throw new InputError(`A reranker gives one score, but this model gives ${labels}.`);
    const first = graph.apply('Gather', [state, graph.integers(0)], { axis: 1 });
    state = head(graph.apply(activation, [head(first, hidden)]), output);
  }
  graph.output('output', state);
}
