import { defineReader } from 'trishield';

// A generative reader that needs no model. Its reply depends on the passages in its prompt.
export default defineReader({
  name: 'parrot',
  create: () => ({
    read: async (_query, [best]) => ({ text: best?.text ?? 'nothing' }),
    complete: async ({ body }) => ({ text: `I read ${body.slice(0, 40)}` }),
  }),
});
