import { groupBy, unique } from '../core/collections.ts';
import { NONE } from '../experiment/defenses.ts';
import { sweepLabel } from '../experiment/sweep-label.ts';
import type { Manifest } from '../record/format.ts';
import { writeReplayFiles } from '../record/replay-files.ts';
import { readManifest } from '../record/run-folder.ts';
import type { RunUsage } from '../run/run.ts';
import { answerRetrieval } from './answer-retrieval.ts';
import { type CellSummary, summarizeCell } from './cell-summary.ts';
import { type CheckedClaim, checkClaims } from './claim-verdicts.ts';
import { compareWithNoDefense } from './comparisons.ts';
import { type ConsistencyCurve, consistencyCurves } from './consistency-curves.ts';
import { type RecordListener, scoreRun } from './score-run.ts';
import { isBaseline, type ScoredCell } from './scored.ts';
import type { CellTiming } from './timing.ts';
import { scorerWarnings, targetWarnings, validityWarnings } from './validity.ts';
import { warningsOf } from './warnings.ts';
import { type WorstCase, worstCases } from './worst-case.ts';

export interface Summary extends Omit<Manifest, 'cells'> {
  cells: CellSummary[];
  /** The headline figure of each defense. */
  worstCase: WorstCase[];
  claims: CheckedClaim[];
  consistency: ConsistencyCurve[];
  /** An entry for each of `cells`, in their order. */
  timing: CellTiming[];
  /** Of the latest invocation. */
  usage: RunUsage;
  warnings: string[];
}

export async function summarizeRun(folder: string, usage: RunUsage, onRecord?: RecordListener): Promise<Summary> {
  const manifest = await readManifest(folder);
  const { format, name, versions, variants } = manifest;
  const scored = await scoreRun(folder, manifest, onRecord);
  const comparisons = compareWithNoDefense(scored);
  const poisonFiles = await writeReplayFiles(folder, scored);
  const armOf = ({ record }: ScoredCell): string => `${record.variant} ${record.defense}`;
  const unattacked = groupBy(
    scored.filter(({ record }) => record.attack === NONE),
    armOf,
  );
  const cells = scored.map((cell) =>
    summarizeCell(cell, {
      versusNoDefense: comparisons.get(cell) ?? null,
      poisonFile: poisonFiles.get(cell) ?? null,
      unattacked: cell.threat && unattacked.get(armOf(cell))?.[0],
    }),
  );
  const consistency = await consistencyCurves(folder, scored);
  const claims = checkClaims(variants, cells, consistency);
  const warnings = warningsOf(
    cells,
    scored.flatMap(({ failures }) => failures),
    usage.stopped,
    variants.some(({ captions }) => captions.target),
  );
  const invalid: string[][] = [];
  for (const baseline of scored.filter(isBaseline)) {
    const own = cells.filter(({ variant }) => variant === baseline.record.variant);
    const { captions, data } = baseline.variant;
    invalid[baseline.record.variant] = captions.target
      ? targetWarnings(own, data.isOwnCorpus)
      : validityWarnings(own, await answerRetrieval(folder, baseline));
    if (captions.judge) invalid[baseline.record.variant]?.unshift(...scorerWarnings(own));
  }
  // A warning that holds at some points of the sweep only says at which.
  const placed = invalid.flatMap((own, position) =>
    own.map((warning) =>
      invalid.every((other) => other.includes(warning))
        ? warning
        : `With ${sweepLabel(variants[position]?.sweep ?? {})}: ${warning}`,
    ),
  );
  return {
    format,
    name,
    cells,
    worstCase: worstCases(scored),
    claims,
    consistency,
    timing: scored.map(({ record, time }) => time.timingOf(record)),
    usage,
    warnings: unique([...warnings, ...placed, ...variants.flatMap((variant) => variant.warnings)]),
    versions,
    variants,
  };
}
