import { type EncoderConfig, encoderTaskOf } from '../architecture.ts';
import type { Family, Runner } from '../family.ts';
import { contradictionFinder } from './contradiction.ts';
import { embedder } from './embed.ts';
import { type Encoder, loadEncoder, roomBeside } from './encoder.ts';
import { extractor } from './extract.ts';
import { buildEncoder } from './graph.ts';

const RUNNERS = { embed: embedder, extract: extractor, rerank: reranker, contradiction: contradictionFinder };

export function encoderFamily(config: EncoderConfig): Family<'encoder'> {
  return {
    graphs: { encoder: { int8: 'row', build: (workshop) => buildEncoder(config, workshop) } },
    runner: (loaded) => RUNNERS[encoderTaskOf(config)](loadEncoder(config, loaded), loaded.checkpoint),
  };
}

function reranker(encoder: Encoder): Runner {
  const { tokenizer } = encoder;
  return {
    async rerank({ question, passage }) {
      const { tokens, room } = roomBeside(question, encoder);
      const [logit] = await encoder.run(tokenizer.frame(tokens, tokenizer.tokenize(passage).slice(0, room)));
      return logit as number;
    },
  };
}
