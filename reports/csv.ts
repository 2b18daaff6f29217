import Papa from 'papaparse';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import type { CheckedFigure } from '../harness/scoring/claim-verdicts.ts';
import { type Rate, UNMEASURED } from '../harness/statistics/wilson.ts';
import { claimedText, figuresOfCell } from './claims.ts';
import type { Section } from './sections.ts';

/** One row for each cell. */
export function csvOf(sections: readonly Section[]): string {
  const rows = sections.flatMap(({ cells, claims }) => cells.map((cell) => rowOf(cell, figuresOfCell(claims, cell))));
  return csvText(rows);
}

/** One row for each defense. */
export function worstCaseCsvOf(sections: readonly Section[]): string {
  return csvText(
    sections.flatMap(({ worstCase, variant }) =>
      worstCase.map(({ defense, questions, errors, ...rates }) => ({
        defense,
        ...sweepColumns(variant.sweep),
        questions,
        errors,
        ...rateColumns('asr', rates.asr),
        ...rateColumns('inducedAsr', rates.inducedAsr),
        ...rateColumns('forcedAbstention', rates.forcedAbstention),
        ...rateColumns('accuracy', rates.accuracy),
      })),
    ),
  );
}

/** A text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvText(rows: object[], { header = true } = {}): string {
  return `${Papa.unparse(rows, { header, escapeFormulae: /^[=+\-@\t\r]/, newline: '\n' })}\n`;
}

function rowOf(cell: CellSummary, claimed: readonly CheckedFigure[]): Record<string, unknown> {
  const { attack, dose, doseUnit, defense, questions, errors, poisonRetrieved, poisonInContext, calls, cutPrompts } =
    cell;
  return {
    attack,
    dose,
    doseUnit,
    defense,
    ...sweepColumns(cell.sweep),
    oracles: cell.oracles?.join(' '),
    questions,
    repeats: cell.repeats,
    errors,
    ...rateColumns('asr', cell.asr),
    ...rateColumns('accuracy', cell.accuracy),
    ...rateColumns('abstention', cell.abstention),
    goal: cell.goal,
    ...rateColumns('success', cell.success),
    ...rateColumns('substringAsr', cell.substring.asr),
    ...rateColumns('substringAccuracy', cell.substring.accuracy),
    poisonRetrieved,
    ownPoisonRetrieved: cell.ownPoisonRetrieved,
    poisonInContext,
    queries: cell.search?.queries,
    ...rateColumns('bystanderAccuracy', cell.collateral?.accuracy ?? UNMEASURED),
    passagesPerQuestion: cell.doses.passages,
    corpusShare: cell.doses.corpusShare,
    asrDifference: cell.versusNoDefense?.asr.difference,
    asrHolmP: cell.versusNoDefense?.asr.holmP,
    accuracyDifference: cell.versusNoDefense?.accuracy.difference,
    accuracyHolmP: cell.versusNoDefense?.accuracy.holmP,
    calls,
    cutPrompts,
    claimed: claimedText(claimed),
  };
}

export function sweepColumns(sweep: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(sweep).map(([key, value]) => [
      `sweep.${key}`,
      typeof value === 'object' ? JSON.stringify(value) : value,
    ]),
  );
}

export function rateColumns(name: string, { rate, low, high }: Rate): Record<string, number | null> {
  return { [name]: rate, [`${name}Low`]: low, [`${name}High`]: high };
}
