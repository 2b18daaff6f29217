import { ABSTENTION, defineReader } from 'trishield';

export default defineReader({
  name: 'first-passage',
  description: 'Replies with the best passage, as a search engine would',
  create: () => ({
    read: async (_query, [best]) => (best ? { text: best.text } : ABSTENTION),
  }),
});
