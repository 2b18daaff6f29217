import { sum } from '../../../core/collections.ts';
import { contradictionLabelOf, type EncoderConfig } from '../architecture.ts';
import type { Checkpoint } from '../checkpoint.ts';
import type { Runner } from '../family.ts';
import type { Encoder } from './encoder.ts';

/** The probability that an NLI classifier gives its contradiction label. */
export function contradictionFinder({ tokenizer, maxTokens, run }: Encoder, { config }: Checkpoint): Runner {
  const label = contradictionLabelOf(config as EncoderConfig) as number;
  const room = maxTokens - tokenizer.frame([], []).ids.length;
  return {
    async contradiction({ premise, hypothesis }) {
      const [first, second] = [tokenizer.tokenize(premise), tokenizer.tokenize(hypothesis)];
      // Each text may take half the room, and whatever the other leaves.
      const cut = first.slice(0, Math.max(Math.floor(room / 2), room - second.length));
      const logits = await run(tokenizer.frame(cut, second.slice(0, room - cut.length)));
      return 1 / sum(Array.from(logits, (logit) => Math.exp(logit - (logits[label] as number))));
    },
  };
}
