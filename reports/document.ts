import type { Summary } from '../harness/scoring/summary.ts';
import type { Chart } from './charts/charts.ts';
import { findingsOf } from './findings.ts';
import { notesOf } from './notes.ts';
import { keyOf, tablesOf } from './result-tables.ts';
import type { Section } from './sections.ts';
import { markSimulated } from './simulated.ts';
import { stageTable } from './stage-table.ts';
import type { Table } from './table.ts';
import { timeTable } from './time-table.ts';

/** A report before it is put into any markup. Every string is plain text. */
export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3; text: string }
  | { kind: 'list'; items: string[] }
  | { kind: 'table'; table: Table }
  | { kind: 'chart'; chart: Chart };

export function documentOf(summary: Summary, sections: readonly (Section & { charts: Chart[] })[]): Block[] {
  const heading = (text: string, level: 2 | 3 = 2): Block => ({ kind: 'heading', level, text });
  const list = (items: string[]): Block => ({ kind: 'list', items });
  return [
    { kind: 'heading', level: 1, text: summary.name },
    ...sections.flatMap((section): Block[] => [
      heading(section.title || 'Results'),
      list(findingsOf(section)),
      ...section.charts.map((chart): Block => ({ kind: 'chart', chart })),
      ...[
        ...tablesOf(section),
        ...[stageTable(section), timeTable(section)].map((table) => markSimulated(table, section.variant)),
      ]
        .filter(({ rows }) => rows.length > 0)
        .flatMap((table): Block[] => [...(table.title ? [heading(table.title, 3)] : []), { kind: 'table', table }]),
      list(notesOf(section)),
    ]),
    ...(summary.warnings.length > 0 ? [heading('Warnings'), list(summary.warnings)] : []),
    heading('How to read this'),
    list([
      ...keyOf(summary),
      `Measured with trishield ${summary.versions.trishield}. summary.json holds every setting.`,
    ]),
  ];
}
