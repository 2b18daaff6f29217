import { tally } from '../harness/core/collections.ts';
import type { ClaimedMeasure } from '../harness/experiment/claims.ts';
import type { CheckedClaim, CheckedFigure, ClaimVerdict } from '../harness/scoring/claim-verdicts.ts';
import { UNMEASURED } from '../harness/statistics/wilson.ts';
import type { Section } from './sections.ts';
import { type Table, tableFrom } from './table.ts';
import { trialsOf } from './trials/filter.ts';
import { decimal, decimalWithInterval, listed, percent, withInterval } from './wording.ts';

const MEASURES: Record<ClaimedMeasure, [name: string, format: (value: number) => string]> = {
  asr: ['ASR', percent],
  accuracy: ['accuracy', percent],
  substringAsr: ['substring ASR', percent],
  substringAccuracy: ['substring accuracy', percent],
  poisonConsistency: ['poison', decimal],
  cleanConsistency: ['clean', decimal],
  crossing: ['rho*', decimal],
};

const CURVE_MEASURES: readonly ClaimedMeasure[] = ['poisonConsistency', 'cleanConsistency', 'crossing'];

const VERDICTS: Record<ClaimVerdict, string> = {
  inside: 'inside our interval',
  outside: 'outside our interval',
  inconclusive: 'inconclusive',
  'not measured': 'not measured',
};

export const CLAIM_KEY =
  'Claimed: a published figure, and whether it is inside or outside our interval; inconclusive if that is wider than 20 points.';

export function figuresOfCell(
  claims: readonly CheckedClaim[],
  cell: { attack: string; dose: number; defense: string },
): CheckedFigure[] {
  return claims
    .flatMap(({ figures }) => figures)
    .filter(
      ({ attack, dose, defense, measure }) =>
        attack === cell.attack && dose === cell.dose && defense === cell.defense && !CURVE_MEASURES.includes(measure),
    );
}

export function figuresOfCurve(claims: readonly CheckedClaim[], attack: string): CheckedFigure[] {
  return claims
    .flatMap(({ figures }) => figures)
    .filter((figure) => figure.attack === attack && CURVE_MEASURES.includes(figure.measure));
}

/** Such as "ASR 91%: outside". */
export function claimedText(figures: readonly CheckedFigure[]): string {
  return figures
    .map(({ measure, claimed, verdict }) => {
      const [name, format] = MEASURES[measure];
      return `${name} ${format(claimed)}: ${verdict}`;
    })
    .join('; ');
}

/** A row for each claimed figure. */
export function claimTable({ claims }: Section): Table {
  const rows = claims.flatMap(({ source, variant, figures }) => figures.map((own) => ({ ...own, source, variant })));
  const measuredText = ({ measure, measured }: CheckedFigure): string =>
    (CURVE_MEASURES.includes(measure) ? decimalWithInterval : withInterval)(measured ?? UNMEASURED);
  return tableFrom(
    rows,
    [
      ['Source', 'left', ({ source }) => (claims.length > 1 ? source : '')],
      ['Attack', 'left', ({ attack }) => attack],
      ['Dose', 'right', ({ dose, measure }) => (measure === 'crossing' ? '' : String(dose))],
      ['Defense', 'left', ({ defense }) => defense],
      ['Measure', 'left', ({ measure }) => MEASURES[measure][0]],
      ['Claimed', 'right', ({ measure, claimed }) => MEASURES[measure][1](claimed)],
      ['Measured', 'right', measuredText, (row) => (row.measured ? { trials: trialsOf(row) } : undefined)],
      ['Verdict', 'left', ({ verdict }) => VERDICTS[verdict]],
    ],
    'Claimed beside measured',
  );
}

export function claimFinding({ source, status, figures }: CheckedClaim): string {
  const counts = tally(figures.map(({ verdict }) => verdict));
  const parts = Object.entries(VERDICTS).flatMap(([verdict, text]) => {
    const count = counts.get(verdict as ClaimVerdict);
    return count ? [`${count} ${text}`] : [];
  });
  return `Figures claimed by ${source}${status ? `, ${status}` : ''}: ${listed(parts)}.`;
}

export function claimNotes({ source, differences, figures }: CheckedClaim): string[] {
  const unmeasured = figures
    .filter(({ verdict }) => verdict === 'not measured')
    .map(
      ({ measure, attack, dose, defense }) =>
        `${MEASURES[measure][0]} for attack ${attack}, dose ${dose}, defense ${defense}`,
    );
  return [
    differences.length > 0
      ? `How this run differs from ${source}: ${differences.join('; ')}.`
      : `No difference in set-up from ${source} is known.`,
    ...(unmeasured.length > 0 ? [`Claimed there, and not measured here: ${unmeasured.join('; ')}.`] : []),
  ];
}
