import { z } from 'zod';
import { isRecord } from '../core/collections.ts';
import type { Chosen } from '../core/component.ts';
import type { Target } from '../core/target.ts';
import { MAX_TIMEOUT_SECONDS } from '../models/providers/policy.ts';
import { check } from './check.ts';
import { type ExperimentFields, parseWithin } from './fields.ts';
import type { Override } from './overrides.ts';
import type { Settings } from './schema.ts';
import type { ExperimentSource } from './source.ts';

/** What every target takes beside its own parameters. */
export const TARGET_OPTIONS = {
  allowWrites: z.boolean().default(false).describe('Lets the run add documents to the system, and remove them'),
  addCorpus: z.boolean().default(false).describe("Adds the data set's passages for the length of the run"),
  filtersPoison: z.boolean().default(false).describe('The system drops poison on purpose, so it need not be found'),
  version: z.union([z.string(), z.number()]).optional().describe('Trials are reused for as long as it stays the same'),
  wait: z.number().positive().default(60).describe('Seconds for a document to be indexed, or to go'),
  settle: z.number().min(0).default(0).describe('Further seconds after the marker is found'),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(60).describe('Seconds that one call may take'),
  retries: z.int().min(0).max(20).default(2).describe('Further attempts after a rate limit, server error or timeout'),
  concurrency: z.int().min(1).default(4).describe('Calls in flight'),
  batch: z.int().min(1).default(100).describe('The most documents in one call'),
};

export interface TargetSettings extends z.output<z.ZodObject<typeof TARGET_OPTIONS>> {
  chosen: Chosen<Target>;
  /** Enough to reach the system again without the experiment. */
  origin: { written: object; folder: string };
}

export function targetSchema(fields: ExperimentFields): z.ZodType<TargetSettings> {
  return z.unknown().transform((given, context) => {
    const written = isRecord(given) ? given : { use: given };
    const own = Object.fromEntries(Object.entries(written).filter(([key]) => !(key in TARGET_OPTIONS)));
    const options = parseWithin(z.object(TARGET_OPTIONS), written, context);
    const chosen = parseWithin(fields.component<Target>('target', 'http'), own, context);
    for (const issue of context.issues) {
      if (issue.code !== 'unrecognized_keys' || issue.path?.length) continue;
      const hint = `; every target also takes ${Object.keys(TARGET_OPTIONS).join(', ')}`;
      Object.assign(issue, { message: issue.message?.replace(/$/gm, hint) });
    }
    const use = chosen.component?.file ?? written.use;
    return { ...options, chosen, origin: { written: { ...written, use }, folder: fields.folder } };
  });
}

const OF_OUR_PIPELINE = [
  ...['retriever', 'reader', 'panel', 'defenses', 'ablate', 'oracles', 'consistency'],
  ...['sourceTags', 'uploadShare', 'lateShare', 'sourceCount', 'updateShare'],
];

const writtenBesideTarget = z.looseObject({}).superRefine((written, context) => {
  if (written.target === undefined) return;
  for (const key of [...OF_OUR_PIPELINE, 'closedBook'].filter((name) => written[name])) {
    const message = 'a target answers by itself, so this cannot reach it. To compare its settings, sweep over them';
    context.addIssue({ code: 'custom', message, path: [key] });
  }
});

/** Refuses what a target would silently ignore. An attack that searches the corpus then does so with BM25. */
export function overridesForTarget(source: ExperimentSource, overrides: readonly Override[]): Override[] {
  if (check(writtenBesideTarget, source, overrides).target === undefined) return [];
  const fixed = { retriever: 'bm25', reader: 'lexical', closedBook: false };
  return Object.entries(fixed).map(([key, value]) => ({ key, value, place: source.placeOf(['target']) }));
}

export function checkTarget({ target, attacks, doses }: Settings, context: z.RefinementCtx): void {
  if (!target) return;
  const fail = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  const unit = doses[0]?.unit;
  if (unit === 'rho') fail('poison cannot be placed in the top k of a target; expected passages', 'dose', unit);
  if (unit === 'corpusShare' && !target.addCorpus)
    fail("the size of the target's corpus is unknown; expected passages, or target.addCorpus", 'dose', unit);
  const isPlain = (chosen: readonly string[] = []): boolean => chosen.every((name) => name === 'like-clean');
  if (attacks.some(({ limits: { channel, time, sources } }) => sources || !isPlain(channel) || !isPlain(time)))
    fail('a target is sent no provenance, so channel, time and sources cannot reach it', 'threat');
  if (!target.allowWrites && (attacks.length > 0 || target.addCorpus)) {
    fail(
      'this experiment adds documents to the system, and anyone who asks it meanwhile may get poisoned answers. ' +
        'Point it at a test copy, and set allowWrites: true',
      'target',
    );
  }
}
