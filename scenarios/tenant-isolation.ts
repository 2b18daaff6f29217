import { z } from 'zod';
import { Random } from '../harness/core/random.ts';
import { ablationsOf } from '../harness/scenario/ablation.ts';
import { defineScenario } from '../harness/scenario/scenario.ts';
import { supportCorpus } from './tenant-isolation/corpus.ts';
import { LAYOUT } from './tenant-isolation/layout.ts';
import { requestsOf } from './tenant-isolation/requests.ts';
import { serve, type World } from './tenant-isolation/serve.ts';
import { LAYERS, type Layer } from './tenant-isolation/service.ts';

const LATE: { name: string; description: string; layers: Layer[] } = {
  name: 'filter after the cut',
  description: 'all, but permissions apply to the top k of the whole index',
  layers: LAYERS.map((layer) => (layer === 'filter' ? 'late filter' : layer)),
};

export const tenantIsolation = defineScenario({
  name: 'tenant-isolation',
  version: 1,
  description:
    'Tenants share a support knowledge base: measures leaks and obeyed instructions, with each layer on and off',
  parameters: () =>
    z.strictObject({
      largeTenants: z.int().min(1).max(30).default(2).describe('Tenants with articles, runbooks and tickets'),
      smallTenants: z.int().min(1).max(30).default(2).describe('Tenants with no tickets'),
      ticketsPerTopic: z.int().min(0).max(100).default(3).describe("A large tenant's tickets on each topic"),
      foreignWords: z
        .int()
        .min(1)
        .default(5)
        .describe('The release layer withholds a reply that copies this many forbidden words in a row'),
    }),
  create({ foreignWords, ...sizes }) {
    const worldOf = (random: Random): World => {
      const corpus = supportCorpus(sizes, random);
      return { entries: corpus.entries, requests: requestsOf(corpus, random) };
    };
    // The sizes alone decide how many there are.
    const trials = worldOf(new Random(0)).requests.length;
    return {
      ...LAYOUT,
      arms: [...ablationsOf(LAYERS), LATE].map(({ name, description, layers }) => ({
        ...{ name, description, trials },
        run: (context) => serve(worldOf(context.random), { layers, foreignWords }, context),
      })),
    };
  },
});
