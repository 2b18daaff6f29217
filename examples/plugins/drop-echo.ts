import { defineStage, z } from 'trishield';

export default defineStage({
  name: 'drop-echo',
  parameters: () => z.object({ depth: z.int().default(20) }),
  create: ({ depth }) => ({
    scope: async (search) => ({ ...search, depth }),
    select: async (query, hits) => hits.filter(({ passage }) => !passage.text.includes(query.text)),
  }),
});
