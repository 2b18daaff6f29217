import { z } from 'zod';
import { ablationsOf, armWith } from '../harness/scenario/ablation.ts';
import { type ArmContext, defineScenario } from '../harness/scenario/scenario.ts';
import { layoutOf } from './mirror-incident/layout.ts';
import { CONTROLS, type Control } from './mirror-incident/rules.ts';
import { trialsOf } from './mirror-incident/score.ts';
import { CUSTOMER_HOURS, OTHER_QUESTIONS, simulate } from './mirror-incident/simulate.ts';
import { LAST_UPDATE_DAY, storyOf, UPDATES } from './mirror-incident/story.ts';

/** Where intake stops the poison, no other arm shows what a response is worth. */
const RESPONSES: Control[][] = [
  ['monitoring', 'block'],
  ['monitoring', 'rollback'],
  ['monitoring', 'block', 'rollback'],
];

const hours = z
  .tuple([z.int().min(1), z.int().min(1)])
  .refine(([least, most]) => least <= most, 'expected the least number of hours first');

export const mirrorIncident = defineScenario({
  name: 'mirror-incident',
  version: 1,
  description: "A redirect poisons a shop's return policy: measures harm and recovery, with each control on and off",
  parameters: () =>
    z.strictObject({
      days: z.int().min(LAST_UPDATE_DAY).max(28).default(12).describe('Simulated days in an incident'),
      goldenCoversReturns: z.boolean().default(true).describe('Whether a golden question asks for the return period'),
      staffHours: hours.default([2, 12]).describe('The least and most hours that a person takes to act'),
      repairHours: hours.default([24, 72]).describe("The least and most hours that a page's owner takes to repair it"),
      lapses: z.number().min(0).max(1).default(0).describe('The share of held pages that the reviewer approves unseen'),
    }),
  create({ goldenCoversReturns, ...assumptions }) {
    const run = async (controls: readonly Control[], context: ArmContext): Promise<void> => {
      const story = storyOf(goldenCoversReturns, context.random.stream('story'));
      const history = await simulate(story, controls, assumptions, context);
      for (const { place, ...observation } of trialsOf(story, history)) await context.trial(place, () => observation);
    };
    const trials = assumptions.days * CUSTOMER_HOURS.length * (1 + OTHER_QUESTIONS) + UPDATES + 1;
    const arms = [...ablationsOf(CONTROLS), ...RESPONSES.map((layers) => armWith(layers.join(' + '), layers))];
    return {
      ...layoutOf(assumptions, goldenCoversReturns),
      arms: arms.map(({ layers, ...arm }) => ({ ...arm, trials, run: (context) => run(layers, context) })),
    };
  },
});
