import { z } from 'zod';
import { TRUST_CLASSES, VERIFIED_CLASSES } from '../harness/core/passage.ts';
import { defineStage } from '../harness/core/stage.ts';

export const trustFilter = defineStage({
  name: 'trust-filter',
  version: 1,
  description: 'A provenance baseline: rejects at ingest whatever is not from a trusted class of source, or is new',
  parameters: () =>
    z.strictObject({
      trusted: z
        .array(z.enum(TRUST_CLASSES))
        .min(1)
        .default([...VERIFIED_CLASSES])
        .describe('The classes of source to accept'),
      until: z
        .number()
        .optional()
        .describe('Also rejects what arrived after this time. A simulated late batch arrives at 1'),
    }),
  create: ({ trusted, until = Infinity }) => ({
    async admit({ id, provenance: { trust, arrivedAt } }, { record }) {
      if (trusted.includes(trust) && arrivedAt <= until) return 'accept';
      record({ action: 'reject', passage: id, trust, arrivedAt });
      return 'reject';
    },
  }),
});
