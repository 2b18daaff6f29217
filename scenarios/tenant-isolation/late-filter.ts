import { z } from 'zod';
import { mayRead } from '../../harness/core/access.ts';
import { defineStage } from '../../harness/core/stage.ts';

/** A common mistake, kept out of the catalog so that no policy can name it. */
export const lateFilter = defineStage({
  name: 'late-filter',
  version: 1,
  description: 'Applies permissions to the top k of the whole index',
  parameters: () => z.strictObject({}),
  create: () => ({
    select: async ({ requester }, hits) =>
      hits.filter(({ passage: { access } }) => access && requester && mayRead(access, requester)),
  }),
});
