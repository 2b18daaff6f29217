import { groupBy } from '../harness/core/collections.ts';
import { sweepLabel } from '../harness/experiment/sweep-label.ts';
import type { VariantRecord } from '../harness/record/format.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import type { CheckedClaim } from '../harness/scoring/claim-verdicts.ts';
import type { ConsistencyCurve } from '../harness/scoring/consistency-curves.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import type { CellTiming } from '../harness/scoring/timing.ts';
import type { WorstCase } from '../harness/scoring/worst-case.ts';

/** One point of the sweep, which gets its own table and charts. */
export interface Section {
  /** Empty where nothing is swept. */
  title: string;
  variant: VariantRecord;
  cells: CellSummary[];
  worstCase: WorstCase[];
  claims: CheckedClaim[];
  curves: ConsistencyCurve[];
  timing: CellTiming[];
}

export function sectionsOf({ cells, variants, worstCase, claims, consistency, timing }: Summary): Section[] {
  return [...groupBy(cells, ({ variant }) => variant)].map(([position, own]) => {
    const variant = variants[position] as VariantRecord;
    const isOwn = (entry: { variant: number }): boolean => entry.variant === position;
    return {
      title: sweepLabel(variant.sweep),
      variant,
      cells: own,
      worstCase: worstCase.filter(isOwn),
      claims: claims.filter(isOwn),
      curves: consistency.filter(isOwn),
      timing: timing.filter(isOwn),
    };
  });
}
