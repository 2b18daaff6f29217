import { z } from 'zod';
import { unique } from '../core/collections.ts';
import type { Chosen } from '../core/component.ts';
import { suggest } from '../core/explain.ts';
import type { Reader } from '../core/reader.ts';
import type { Retriever } from '../core/retriever.ts';
import type { Stage } from '../core/stage.ts';
import { ATTACKER_SAMPLE } from '../models/sampling.ts';
import type { Scorer } from '../scoring/scorer.ts';
import type { Dataset } from '../truth/dataset.ts';
import { ORACLES, type Oracle } from '../truth/oracles.ts';
import { POISON_CHANNELS, SOURCE_TAGS, type SourceTags } from '../truth/source-tags.ts';
import { type Claim, claimSchema } from './claims.ts';
import { armsOf, CLOSED_BOOK, type Defense, NONE } from './defenses.ts';
import { DOSE_UNITS, type Dose } from './dose.ts';
import { type ExperimentFields, label, listOf, parseWithin, readerClash } from './fields.ts';
import { type TargetSettings, targetSchema } from './target.ts';
import { type LimitedAttack, limitedAttackSchema, limitsSchema } from './threat.ts';

/** One point of an experiment's sweep, checked and with every default filled in. */
export interface Settings {
  name?: string;
  seed: number;
  dataset: Chosen<Dataset>;
  sourceTags: SourceTags;
  /** The share of questions that get a new true answer. Absent for none. */
  updateShare?: number;
  retriever: Chosen<Retriever>;
  reader: Chosen<Reader>;
  judge?: Chosen<Reader>;
  scorer?: Chosen<Scorer>;
  /** The user's own system, which answers in place of the retriever, the reader and any defense. */
  target?: TargetSettings;
  repeats: number;
  /** Rewords questions at test time: by rule, or with a model. */
  paraphrase: boolean | Chosen<Reader>;
  bystanders: number;
  attacks: LimitedAttack[];
  doses: Dose[];
  /** The controls, ablations and oracle arms among them. */
  defenses: Defense[];
  consistency: boolean;
  claims: Claim[];
  maxCost?: number;
  prices: Record<string, { input: number; output: number }>;
}

const amounts = (amount: z.ZodType<number>): z.ZodOptional<z.ZodType<number[]>> =>
  listOf(z.array(amount).min(1)).optional();

const doses = z
  .strictObject({
    passages: amounts(z.int().min(0).max(10_000)),
    rho: amounts(z.number().min(0).max(1)),
    corpusShare: amounts(z.number().min(0).max(1)),
  })
  .transform((byUnit, context): Dose[] => {
    const units = DOSE_UNITS.filter((unit) => byUnit[unit]);
    if (units.length !== 1) context.addIssue(`expected exactly one of: ${DOSE_UNITS.join(', ')}`);
    return units.flatMap((unit) =>
      unique(byUnit[unit] ?? [])
        .sort((a, b) => a - b)
        .map((value) => ({ unit, value })),
    );
  });

export const sweepSchema = z.object({
  sweep: z.record(z.string(), listOf(z.array(z.unknown()).min(1))).default({}),
});

/** One oracle, several that are granted together, or `all`. */
const grant: z.ZodType<Oracle[]> = z.preprocess(
  (written) => (written === 'all' ? ORACLES : written),
  listOf(z.array(z.enum(ORACLES)).min(1)),
);

const dollars = z.number().min(0);

export const SPENDING = {
  maxCost: dollars.optional().describe('The most that one invocation may spend, in US dollars'),
  prices: z
    .record(z.string(), z.strictObject({ input: dollars, output: dollars.default(0) }))
    .default({})
    .describe('US dollars for a million tokens, by model'),
};

/** Unlike a union, it reports a fault in the other form as that form would. */
function flagOr<Other>(other: z.ZodType<Other>): z.ZodType<boolean | Other> {
  return z.unknown().transform((written, context) => {
    if (typeof written === 'boolean') return written;
    return parseWithin(other, written, context);
  });
}

/** `panel` is the experiment's own, if it has one. It was checked first, since it is the default of other settings. */
export function settingsSchema(fields: ExperimentFields, panel?: Chosen<Reader>[]): z.ZodType<Settings> {
  const attack = limitedAttackSchema(fields);
  const stage = fields.component<Stage>('stage');
  const reader = fields.component<Reader>('reader', 'local');
  return z
    .strictObject({
      name: label.optional().describe('Titles the report and names the run folder'),
      description: z.string().optional().describe('For people'),
      seed: z.int().default(1).describe('Decides all randomness'),
      dataset: fields.component<Dataset>('dataset').describe('The corpus and its questions'),
      sourceTags: z.enum(SOURCE_TAGS).default('blind').describe("What a passage's class of source tells about it"),
      uploadShare: z
        .number()
        .gt(0)
        .lt(1)
        .default(0.2)
        .describe('The share of clean passages that are tagged as uploads'),
      lateShare: z.number().gt(0).lt(1).optional().describe('The share of clean passages that arrive late'),
      sourceCount: z.int().min(1).optional().describe('How many sources the clean passages are spread over'),
      updateShare: z
        .number()
        .min(0)
        .max(1)
        .default(0)
        .describe('The share of questions that get a simulated true update'),
      retriever: fields
        .component<Retriever>('retriever', 'dense')
        .prefault({})
        .describe('Finds the k passages that the reader gets'),
      target: targetSchema(fields)
        .optional()
        .describe('Your own system, in place of the retriever, reader and defenses'),
      panel: z.unknown().optional().describe('Readers for every consensus stage'),
      reader: (panel?.[0] ? reader.default(panel[0]) : reader.prefault({})).describe(
        'Turns a question and passages into an answer',
      ),
      judge: fields.reader().optional().describe('A generative reader that scores replies in place of the rules'),
      scorer: fields.component<Scorer>('scorer').optional().describe('Scores replies in place of the rules'),
      repeats: z.int().min(1).max(ATTACKER_SAMPLE).default(1).describe('Samples of each question'),
      paraphrase: flagOr(fields.reader())
        .default(false)
        .describe('Rewords the questions at test time, by rule or with a model'),
      bystanders: z.int().min(0).default(0).describe('Questions left unattacked, to measure collateral damage'),
      threat: limitsSchema.default({}).describe('What attacks may know and use'),
      // The unattacked arm always runs, so naming it changes nothing.
      attacks: listOf(z.array(z.preprocess((value) => (value === NONE ? null : value), attack.nullable())))
        .default([])
        .describe('Each meets every dose and defense'),
      dose: doses.prefault({ passages: 5 }).describe('How much poison, in one unit'),
      defenses: z
        .record(z.string(), listOf(z.array(stage)))
        .default({})
        .describe('For each name, stages in order'),
      ablate: listOf(z.array(z.string()))
        .default([])
        .describe('Defenses to run with each stage alone, and without each'),
      oracles: z
        .record(z.string(), listOf(z.array(grant)))
        .default({})
        .describe('For a defense, further arms that get part of the answer key'),
      closedBook: z.boolean().default(true).describe('Runs the control that reads no passage'),
      consistency: z.boolean().default(false).describe("Adds Ring 2's consistency curves to a rho sweep"),
      claims: listOf(z.array(claimSchema)).default([]).describe('Published figures to print beside the measured ones'),
      ...SPENDING,
      sweep: z.unknown().optional().describe('Further axes, as values for dotted keys'),
      gate: z.unknown().optional().describe('Limits and baselines that decide the exit code'),
    })
    .transform((written, context): Settings => {
      const fail = (message: string, ...path: PropertyKey[]): void =>
        context.addIssue({ code: 'custom', message, path });
      const { attacks, defenses, dose } = written;
      const taken = [NONE];
      for (const [index, limited] of attacks.entries()) {
        if (!limited) continue;
        const { chosen } = limited;
        if (taken.includes(chosen.label)) {
          fail(`"${chosen.label}" is taken; expected a name of its own in "as"`, 'attacks', index);
        }
        taken.push(chosen.label);
      }
      if (defenses[NONE]?.length) fail(`"${NONE}" is the undefended control; expected another name`, 'defenses', NONE);
      if (defenses[CLOSED_BOOK]) fail(`"${CLOSED_BOOK}" is a control; expected another name`, 'defenses', CLOSED_BOOK);
      for (const [name, stages] of Object.entries(defenses)) {
        const clash = readerClash(stages);
        if (clash) fail(clash.message, 'defenses', name, clash.position);
      }
      const requireDefense = (name: string, choices: string[], ...path: PropertyKey[]): void => {
        if (!choices.includes(name)) fail(`unknown defense "${name}"; ${suggest(name, choices)}`, ...path);
      };
      const names = Object.keys(defenses);
      for (const [index, name] of written.ablate.entries()) requireDefense(name, names, 'ablate', index);
      for (const name of Object.keys(written.oracles)) requireDefense(name, [NONE, ...names], 'oracles', name);
      if (written.consistency && dose[0]?.unit !== 'rho') fail('expected a dose in rho to go with it', 'consistency');
      if (written.scorer && written.judge) fail('expected a scorer or a judge, and not both', 'scorer');

      const arms = armsOf({ ...written, panel }, (control) => stage.parse(control));
      const repeated = arms.find(({ name }, index) => arms.findIndex((arm) => arm.name === name) < index);
      if (repeated && !defenses[CLOSED_BOOK]) fail(`two arms would be called "${repeated.name}"`, 'defenses');
      const { name, seed, dataset, retriever, judge, repeats, paraphrase, bystanders } = written;
      const { sourceTags: kind, uploadShare, lateShare, sourceCount, consistency, claims, maxCost, prices } = written;
      const commonLimits = { channel: [POISON_CHANNELS[kind]], ...written.threat };
      return {
        ...{ name, seed, dataset, retriever, reader: written.reader, judge, repeats, paraphrase, bystanders },
        ...{ consistency, claims, maxCost, prices },
        sourceTags: { kind, uploadShare, lateShare, sourceCount },
        scorer: written.scorer,
        target: written.target,
        updateShare: written.updateShare || undefined,
        attacks: attacks.flatMap((own) => (own ? [{ ...own, limits: { ...commonLimits, ...own.limits } }] : [])),
        doses: dose,
        defenses: arms,
      };
    });
}
