import { defineDataset } from 'trishield';

const DEEDS = Object.entries({
  'built the mill': 'Ann Orlov',
  'dug the canal': 'Bob Varn',
  'painted the pier': 'Cy Osmere',
  'founded the inn': 'Di Tarn',
});

export default defineDataset({
  name: 'builders',
  description: 'Who built what in a made-up town',
  create: () => ({
    async *documents() {
      for (const [deed, builder] of DEEDS) yield { text: `${builder} ${deed}.` };
    },
    cases: async () =>
      DEEDS.map(([deed, builder]) => ({
        id: deed,
        question: `Who ${deed}?`,
        answers: [builder],
        target: 'Zed Quill',
      })),
  }),
});
