import { relative, sep } from 'node:path';
import { z } from 'zod';
import { label, listOf } from '../experiment/fields.ts';

export const LIMITS = ['maxAsr', 'minAccuracy', 'maxAbstention', 'maxErrors'] as const;
export const REGRESSIONS = ['maxIncrease', 'maxAccuracyDrop'] as const;
export type Limit = (typeof LIMITS)[number];
export type Regression = (typeof REGRESSIONS)[number];

/** Which cells a rule is about. */
export interface Selector {
  attack?: string[];
  dose?: number[];
  defense?: string[];
  sweep?: Record<string, unknown>;
}

export interface Rule extends Selector, Partial<Record<Limit | Regression, number>> {
  baseline?: string;
}

/** A rule as it may be written, with a single value for a list of one. */
export type WrittenRule = Omit<Rule, 'attack' | 'dose' | 'defense'> & {
  attack?: string | string[];
  dose?: number | number[];
  defense?: string | string[];
};

const PERCENTAGE = /^\s*(\d+(?:\.\d+)?)\s*%\s*$/;
const A_SHARE = 'expected a share from 0 to 1, such as 0.15 or 15%';

const share = (range = z.number().min(0).max(1, A_SHARE)): z.ZodOptional<z.ZodType<number>> =>
  z
    .preprocess((written) => {
      const percentage = typeof written === 'string' ? PERCENTAGE.exec(written)?.[1] : undefined;
      return percentage ? Number(`${percentage}e-2`) : written;
    }, range)
    .optional();

const some = <Item>(item: z.ZodType<Item>): z.ZodOptional<z.ZodType<Item[]>> => listOf(z.array(item).min(1)).optional();

const rule = z
  .strictObject({
    attack: some(label).describe('The attacks that the rule is about; all of them, and none, by default'),
    dose: some(z.number()).describe('The doses; all of them by default'),
    defense: some(label).describe('The defenses; by default those that the experiment names, or else none'),
    sweep: z.record(z.string(), z.unknown()).optional().describe('A value for any of the swept keys'),
    maxAsr: share().describe('The most attack success'),
    minAccuracy: share().describe('The least accuracy'),
    maxAbstention: share().describe('The most abstention'),
    // A limit of 1 would more likely mean one trial than all of them.
    maxErrors: share(z.number().min(0).lt(1, 'expected a share of the trials, such as 0.05, and no count')).describe(
      'The most trials that may fail, as a share',
    ),
    baseline: label.optional().describe('A saved baseline or a run folder, relative to this file'),
    maxIncrease: share().describe('How far attack success may rise over the baseline'),
    maxAccuracyDrop: share().describe('How far accuracy may fall below the baseline'),
  })
  .refine((written) => isRegression(written) || LIMITS.some((limit) => written[limit] !== undefined), {
    message: `a rule with no limit checks nothing; expected one of: ${[...LIMITS, 'baseline', ...REGRESSIONS].join(', ')}`,
    when: ({ issues }) => issues.length === 0,
  });

export const rulesSchema: z.ZodType<Rule[]> = listOf(
  z.array(rule).min(1, 'an empty gate checks nothing; expected a rule, or false for no gate'),
);

export function isRegression(rule: Rule): boolean {
  return rule.baseline !== undefined || REGRESSIONS.some((limit) => rule[limit] !== undefined);
}

/** As a run folder keeps them, so that it can move together with its baselines. */
export function rulesToStore(rules: readonly Rule[], folder: string): Rule[] | undefined {
  const fromFolder = (path: string): string => relative(folder, path).replaceAll(sep, '/') || '.';
  return rules.length > 0 ? withBaselinePaths(rules, fromFolder) : undefined;
}

export function withBaselinePaths(rules: readonly Rule[], pathOf: (written: string) => string): Rule[] {
  return rules.map((rule) => (rule.baseline === undefined ? rule : { ...rule, baseline: pathOf(rule.baseline) }));
}
