import type { ComparedCell, RunComparison } from '../../harness/gate/compare.ts';
import type { CellPlace } from '../../harness/gate/select.ts';
import { type Column, tableFrom } from '../table.ts';
import { tableLines, textOf } from '../text.ts';
import { NOT_MEASURED, percent, pValue } from '../wording.ts';
import { abridged, CELL_COLUMNS, cellText, changeText, flipText } from './wording.ts';

const MOST_LISTED = 5;

export function comparisonText({ before, after, cells, onlyBefore, onlyAfter, warnings }: RunComparison): string {
  const changed = cells.filter(({ flipped, questions }) => flipped.length > 0 || questions === 0);
  const table = tableFrom(changed, [
    ...CELL_COLUMNS,
    ['Questions', 'right', ({ questions }) => String(questions)],
    ...measureColumns('ASR', 'asr'),
    ...measureColumns('Accuracy', 'accuracy'),
  ]);
  const list = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...abridged(lines, MOST_LISTED).map((line) => `  ${line}`)] : [];
  const only = (run: string, own: readonly CellPlace[]): string[] => list(`Only in ${run}`, own.map(cellText));
  const mostChanged = changed.toSorted((a, b) => b.flipped.length - a.flipped.length).slice(0, MOST_LISTED);
  const unchanged = cells.length - changed.length;
  return textOf([
    [`From ${before} to ${after}: no outcome changed in ${unchanged} of ${cells.length} shared cells.`],
    ...(changed.length > 0 ? [tableLines(table)] : []),
    ...mostChanged.map((cell) => list(`Changed with ${cellText(cell)}`, cell.flipped.map(flipText))),
    only(before, onlyBefore),
    only(after, onlyAfter),
    changed.length > 0
      ? [
          "Changes are in points, with paired 95% intervals. p has Holm's correction. --json gives every cell and question.",
        ]
      : [],
    warnings.map((warning) => `Warning: ${warning}`),
  ]);
}

function measureColumns(title: string, measure: 'asr' | 'accuracy'): Column<ComparedCell>[] {
  return [
    [title, 'right', ({ [measure]: own }) => (own ? `${percent(own.before)} -> ${percent(own.after)}` : NOT_MEASURED)],
    ['Change', 'right', ({ [measure]: own }) => (own ? changeText(own.difference) : '')],
    ['p', 'right', ({ [measure]: own }) => (own ? pValue(own.holmP) : '')],
  ];
}
