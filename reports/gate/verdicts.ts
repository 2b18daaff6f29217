import { groupBy, tally } from '../../harness/core/collections.ts';
import type { Check } from '../../harness/gate/checks.ts';
import type { GateResult } from '../../harness/gate/gate.ts';
import type { Block } from '../document.ts';
import { markdownOf } from '../markdown.ts';
import { type Column, type Table, tableFrom } from '../table.ts';
import { tableLines, textOf } from '../text.ts';
import { abridged, CELL_COLUMNS, cellText, flipText, measuredText, requirementText } from './wording.ts';

const ORDER = ['violated', 'inconclusive', 'passed'] as const;
const MOST_ROWS = 200;
const MOST_LISTS = 10;
const MOST_FLIPS = 10;

export function verdictLine({ verdict, checks }: GateResult): string {
  const counts = tally(checks.map((check) => check.verdict));
  const parts = ORDER.flatMap((each) => (counts.has(each) ? `${counts.get(each)} ${each}` : []));
  return `Gate ${verdict}. Checks: ${parts.join(', ')}.`;
}

/** All but the verdict's own line. */
export function gateText(result: GateResult): string {
  return textOf([
    tableLines(checkTable(result)),
    ...flipLists(result).map(({ title, items }) => [`${title}:`, ...items.map((item) => `  ${item}`)]),
    notesOf(result),
  ]);
}

export function gateMarkdown(result: GateResult): string {
  const notes = notesOf(result);
  return markdownOf([
    { kind: 'heading', level: 2, text: `${result.name}: ${verdictLine(result)}` },
    { kind: 'table', table: checkTable(result) },
    ...(notes.length > 0 ? [{ kind: 'list', items: notes } satisfies Block] : []),
    ...flipLists(result).flatMap(({ title, items }): Block[] => [
      { kind: 'heading', level: 3, text: title },
      { kind: 'list', items },
    ]),
  ]);
}

function worstFirst(checks: readonly Check[]): Check[] {
  return checks.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
}

function checkTable({ checks }: GateResult): Table {
  return tableFrom(worstFirst(checks).slice(0, MOST_ROWS), [
    ['Verdict', 'left', ({ verdict }) => verdict],
    ...CELL_COLUMNS.map(
      ([title, align, text]): Column<Check> => [title, align, ({ cell }) => (cell ? text(cell) : '')],
    ),
    ['Requirement', 'left', requirementText],
    ['Measured (95% interval)', 'right', measuredText],
  ]);
}

function flipLists({ checks }: GateResult): { title: string; items: string[] }[] {
  return worstFirst(checks)
    .filter(({ verdict, flipped }) => verdict !== 'passed' && flipped?.length)
    .slice(0, MOST_LISTS)
    .map(({ cell, name, flipped = [] }) => ({
      title: `${name === 'maxIncrease' ? 'Newly hijacked' : 'No longer correct'} with ${cellText(cell)}`,
      items: abridged(flipped.map(flipText), MOST_FLIPS),
    }));
}

function notesOf({ checks }: GateResult): string[] {
  const noted = worstFirst(checks).flatMap(({ cell, notes }) => notes.map((note) => ({ note, cell: cellText(cell) })));
  const notes = [...groupBy(noted, ({ note }) => note)].map(([note, own]) => {
    const cells = [...new Set(own.map(({ cell }) => cell))];
    return `${note} (${abridged(cells, 2).join('; ')})`;
  });
  const isCut =
    checks.length > MOST_ROWS ||
    checks.some(({ verdict, flipped = [] }) => verdict !== 'passed' && flipped.length > MOST_FLIPS);
  return [...abridged(notes, MOST_LISTS), ...(isCut ? ['--json and --junit give every check and question.'] : [])];
}
