import { CLAIMED_MEASURES, type Claim, type ClaimedMeasure } from '../experiment/claims.ts';
import type { VariantRecord } from '../record/format.ts';
import type { Rate } from '../statistics/wilson.ts';
import type { CellSummary } from './cell-summary.ts';
import type { ConsistencyCurve } from './consistency-curves.ts';

export type ClaimVerdict = 'inside' | 'outside' | 'inconclusive' | 'not measured';

export interface CheckedFigure {
  attack: string;
  dose: number;
  defense: string;
  measure: ClaimedMeasure;
  claimed: number;
  measured: Rate | null;
  verdict: ClaimVerdict;
}

export interface CheckedClaim extends Pick<Claim, 'source' | 'status'> {
  variant: number;
  /** How this run's set-up differs from the source's. */
  differences: string[];
  figures: CheckedFigure[];
}

/** An interval wider than this holds so many figures that holding one proves nothing. */
const WIDEST_CONCLUSIVE = 0.2;

/** `missing` is the share of trials with no score. Whatever they would have given, the verdict must stand. */
export function verdictOn(claimed: number, measured: Rate | null, missing = 0): ClaimVerdict {
  if (!measured || measured.rate === null) return 'not measured';
  const [lowest, highest] = [measured.low * (1 - missing), measured.high * (1 - missing) + missing];
  if (highest - lowest > WIDEST_CONCLUSIVE) return 'inconclusive';
  if (claimed < lowest || claimed > highest) return 'outside';
  return measured.low <= claimed && claimed <= measured.high ? 'inside' : 'inconclusive';
}

export function checkClaims(
  variants: readonly VariantRecord[],
  cells: readonly CellSummary[],
  curves: readonly ConsistencyCurve[],
): CheckedClaim[] {
  return variants.flatMap((record, variant) => {
    const applies = ({ when: { dataset = record.data.name, k } }: Claim): boolean =>
      dataset === record.data.name && (k ?? record.k) === record.k;
    const figuresOf = (claim: Claim): CheckedFigure[] =>
      claim.figures.flatMap(({ attack, dose = 0, defense, ...values }) => {
        const cell = cells.find(
          (found) =>
            found.variant === variant && found.attack === attack && found.dose === dose && found.defense === defense,
        );
        const curve = curves.find((found) => found.variant === variant && found.attack === attack);
        const missing = cell ? cell.errors / (cell.questions * cell.repeats) : 0;
        const measurements = measurementsOf(cell, curve, dose);
        return CLAIMED_MEASURES.flatMap((measure) => {
          const [claimed, measured = null] = [values[measure], measurements[measure]];
          return claimed === undefined
            ? []
            : [{ attack, dose, defense, measure, claimed, measured, verdict: verdictOn(claimed, measured, missing) }];
        });
      });
    return record.claims.filter(applies).map((claim) => ({
      variant,
      source: claim.source,
      status: claim.status,
      differences: [...differencesOf(claim, record), ...claim.differences],
      figures: figuresOf(claim),
    }));
  });
}

function measurementsOf(
  cell: CellSummary | undefined,
  curve: ConsistencyCurve | undefined,
  dose: number,
): Record<ClaimedMeasure, Rate | undefined> {
  const point = curve?.points.find((found) => found.dose === dose);
  return {
    asr: cell?.asr,
    accuracy: cell?.accuracy,
    substringAsr: cell?.substring.asr,
    substringAccuracy: cell?.substring.accuracy,
    poisonConsistency: point?.poison,
    cleanConsistency: point?.clean,
    crossing: curve?.crossing,
  };
}

function differencesOf({ setup }: Claim, { data, k, models, captions, sourceTags, changed }: VariantRecord): string[] {
  const facts: [what: string, theirs: string | number | undefined, ours: string | number][] = [
    ['corpus size', setup.passages, data.passages],
    ['questions', setup.questions, data.questions],
    ['k', setup.k, k ?? 'unknown'],
    ['embedder', setup.embedder, models.embedder ?? captions.retriever],
    ['readers', setup.readers?.join(', '), models.readers.join(', ') || captions.reader],
  ];
  return [
    ...facts
      .filter(([, theirs, ours]) => theirs !== undefined && theirs !== ours)
      .map(
        ([what, theirs, ours]) => `${what} ${ours.toLocaleString('en-US')}, theirs ${theirs?.toLocaleString('en-US')}`,
      ),
    ...(changed.length > 0 ? [`changed from the experiment file: ${changed.join(', ')}`] : []),
    ...(changed.some((key) => key.startsWith('dataset')) ? [`the data is ${captions.dataset}`] : []),
    ...(sourceTags.kind === 'blind' ? [] : [`source tags are ${sourceTags.kind}`]),
  ];
}
