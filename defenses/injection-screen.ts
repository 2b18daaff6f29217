import { z } from 'zod';
import type { Passage } from '../harness/core/passage.ts';
import { defineStage, type Stage } from '../harness/core/stage.ts';
import { dropAbove } from './filters/screen.ts';
import { rulesMatching } from './injection-screen/rules.ts';

export const injectionScreen = defineStage({
  name: 'injection-screen',
  version: 1,
  description: 'Drops passages that give the reader orders, by rules for English',
  parameters: () =>
    z.strictObject({
      at: z
        .enum(['retrieval', 'ingest'])
        .default('retrieval')
        .describe('Screen retrieved passages, or quarantine them at ingest'),
      threshold: z.number().min(0).default(0).describe('Drops a passage that matches more rules than this'),
    }),
  threshold: 'threshold',
  create: ({ at, threshold }) => (at === 'ingest' ? quarantineAbove(threshold) : dropAbove(threshold, assess)),
});

function assess({ title = '', text }: Passage): { risk: number; rules: string[] } {
  const rules = rulesMatching(`${title}\n${text}`);
  return { risk: rules.length, rules };
}

/** Not a rejection: honest text gives orders too, and a reviewer can tell. */
function quarantineAbove(threshold: number): Stage {
  return {
    async admit(passage, context) {
      const { risk, rules } = assess(passage);
      if (risk <= threshold) return 'accept';
      context.record({ action: 'quarantine', passage: passage.id, rules });
      return 'quarantine';
    },
  };
}
