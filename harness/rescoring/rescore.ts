import { constants } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { SpendingCapReached } from '../core/models.ts';
import type { Progress } from '../core/progress.ts';
import { rulesToStore, withBaselinePaths } from '../gate/rules.ts';
import { ModelSeam } from '../models/seam.ts';
import type { Created } from '../pipeline/setup.ts';
import { readLog } from '../record/append-log.ts';
import {
  type CaseRecord,
  FILES,
  type Manifest,
  type TrialRecord,
  type VariantRecord,
  type VerdictRecord,
} from '../record/format.ts';
import { withLogs } from '../record/run-folder.ts';
import { createScorer, scorerIdOf, withRelativePaths } from '../run/assembly.ts';
import { type Judged, judgeTrials } from '../run/judging.ts';
import type { RunUsage } from '../run/run.ts';
import type { Scorer } from '../scoring/scorer.ts';
import type { Scoring } from './choice.ts';

/** Trials come last, so that none is ever there without what it refers to. Verdicts are merged, so that none is lost. */
const COPIED = [FILES.cases, FILES.poison, FILES.passages, FILES.ingest, FILES.trials];

interface Rescoring {
  from: string;
  to: string;
  manifest: Manifest;
  scoring: Scoring;
}

/** Makes `to` a run folder with the trials of `from`, which is only read, and has their replies scored. */
export async function rescore(
  { from, to, manifest, scoring }: Rescoring,
  { progress, threads, onStart }: { progress: Progress; threads?: number; onStart(): Promise<void> },
): Promise<RunUsage> {
  const swept = Object.keys(manifest.variants[0]?.sweep ?? {}).find((key) => /^(scorer|judge)(\.|$)/.test(key));
  if (swept) throw new InputError(`${from} sweeps ${swept}, so one scorer for it all would belie its headings.`);
  const started = performance.now();
  const seam = new ModelSeam({ progress, threads, maxCost: scoring.maxCost, prices: scoring.prices });
  const services = { models: seam, progress };
  let stopped: string | null = null;
  try {
    const cases: CaseRecord[] = [];
    for await (const row of readLog<CaseRecord>(join(from, FILES.cases))) cases.push(row);
    const caseSets = groupBy(cases, ({ caseSet }) => caseSet);
    const judged: Judged[] = [];
    for (const [position, variant] of manifest.variants.entries()) {
      const scorer = await createScorer({ ...scoring, seed: (variant.settings as { seed: number }).seed }, services);
      judged.push({
        judge: scorer?.product,
        record: rescoredVariant(variant, scoring, scorer),
        cells: manifest.cells.filter((cell) => cell.variant === position).map((record) => ({ record })),
        material: { cases: caseSets.get(variant.data.caseSet) ?? [] },
      });
    }
    await onStart();
    const rescored = {
      ...manifest,
      variants: judged.map(({ record }) => record),
      gate: rulesToStore(
        withBaselinePaths(manifest.gate ?? [], (path) => resolve(from, path)),
        to,
      ),
      rescoredFrom: relative(to, from),
    };
    // The manifest comes first, so that an interrupted copy is known for what it is.
    await withLogs(to, rescored, async () => {});
    for (const file of COPIED) await copyFile(join(from, file), join(to, file), constants.COPYFILE_FICLONE);
    await withLogs(to, rescored, async ({ verdicts }) => {
      for await (const verdict of readLog<VerdictRecord>(join(from, FILES.verdicts))) verdicts.add(verdict);
      await judgeTrials(judged, () => readLog<TrialRecord>(join(to, FILES.trials)), services, verdicts).catch(
        (error: unknown) => {
          if (!(error instanceof SpendingCapReached || (error instanceof InputError && verdicts.added > 0)))
            throw error;
          stopped = messageOf(error);
        },
      );
    });
  } finally {
    await seam.close();
  }
  return { ...seam.usage, trials: 0, seconds: Math.round(performance.now() - started) / 1000, stopped };
}

/** The one kind of folder that a rescoring may replace, since all in it came from `from`. */
export function isRescoringOf(from: string, folder: string, { rescoredFrom }: Manifest): boolean {
  return rescoredFrom !== undefined && resolve(folder, rescoredFrom) === from;
}

function rescoredVariant(variant: VariantRecord, { scorer, judge }: Scoring, created?: Created<Scorer>): VariantRecord {
  const { name, citation } = scorer?.component ?? {};
  return {
    ...variant,
    settings: {
      ...(variant.settings as object),
      scorer: undefined,
      judge: undefined,
      ...(withRelativePaths({ scorer, judge }) as object),
    },
    resolved: [...variant.resolved, ...(created?.resolved ?? [])],
    warnings: [...variant.warnings, ...(created?.warnings ?? [])],
    judge: created && scorerIdOf(created),
    citations: { ...variant.citations, ...(name && citation && { [name]: citation }) },
    captions: { ...variant.captions, judge: (judge ?? scorer)?.caption },
  };
}
