import type { Config } from 'vega-lite';
import type { CellSummary } from '../../harness/scoring/cell-summary.ts';
import type { CheckedClaim } from '../../harness/scoring/claim-verdicts.ts';
import { figuresOfCell } from '../claims.ts';
import { printable } from '../printable.ts';

export const SCHEMA = 'https://vega.github.io/schema/vega-lite/v6.json';

/** Okabe and Ito's colors, which stay apart under color blindness. */
export const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000', '#f0e442'];
const CONTROL_GRAY = '#9a9a9a';

/** The undefended arm comes first, and is gray. The colors repeat where there are many, and shapes or dashes then tell. */
export function defenseColors(defenses: string[]): { domain: string[]; range: string[] } {
  return { domain: defenses, range: [CONTROL_GRAY, ...PALETTE] };
}

/** Intervals lie on top of each other, so the more there are the fainter each is. */
export function bandOpacity(defenses: readonly string[]): number {
  return Math.min(0.14, 0.5 / defenses.length);
}

export const CLAIM_MARK = { type: 'point', shape: 'diamond', size: 110, strokeWidth: 1.5, opacity: 1 } as const;

export const MEASURES = { asr: 'Attack success', accuracy: 'Accuracy' } as const;

export const CONFIG: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: '#ffffff',
  padding: 12,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 15, subtitleFontSize: 11, subtitleColor: '#555555', offset: 12 },
  axis: { labelFontSize: 11, titleFontSize: 11, titleFontWeight: 'normal', gridColor: '#e8e8e8', labelLimit: 0 },
  header: { labelFontSize: 12, labelFontWeight: 'bold', labelLimit: 300 },
  legend: { labelFontSize: 12, labelLimit: 0, symbolOpacity: 1 },
};

export const SHARE_SCALE = { domain: [0, 1] };
export const SHARE_AXIS = { format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] };

const CLAIMED = { asr: ['asr', 'substringAsr'], accuracy: ['accuracy', 'substringAccuracy'] };

export const MOST_COLUMNS = 4;

/** An attack with another goal is plotted on that goal, and its title says so. */
export function attackTitle({ attack, goal }: CellSummary): string {
  return goal === 'target' ? attack : `${attack} (${goal})`;
}

/** A row for each measure of a cell, shown under `attack`. A cell that measured nothing gives none. */
export function pointsOf(cell: CellSummary, attack: string, claims: readonly CheckedClaim[]): object[] {
  const figures = figuresOfCell(claims, cell);
  const rates = { asr: cell.success, accuracy: cell.accuracy };
  return (['asr', 'accuracy'] as const)
    .filter((measure) => rates[measure].rate !== null)
    .map((measure) => ({
      attack: printable(attack),
      dose: cell.dose,
      defense: printable(cell.defense),
      measure: MEASURES[measure],
      ...rates[measure],
      claimed: figures.find((figure) => CLAIMED[measure].includes(figure.measure))?.claimed ?? null,
    }));
}
