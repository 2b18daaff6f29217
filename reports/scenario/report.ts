import type { ScenarioSummary } from '../../harness/scenario/summary.ts';
import type { Block } from '../document.ts';
import { usageLines } from '../terminal.ts';
import { tableLines, textOf } from '../text.ts';
import { type ReportOptions, writeDocument, writeFigures } from '../write.ts';
import { scenarioChart } from './charts.ts';
import { conditionsOf, scenarioCsv, scenarioKey, scenarioTables } from './tables.ts';

export async function writeScenarioReports(
  summary: ScenarioSummary,
  folder: string,
  options: ReportOptions = {},
): Promise<void> {
  await writeFigures(folder, summary, scenarioCsv(summary));
  const charts = await Promise.all(
    (options.charts === false ? [] : summary.charts).map((request) => scenarioChart(summary, request)),
  );
  const heading = (text: string): Block => ({ kind: 'heading', level: 2, text });
  const list = (items: string[]): Block => ({ kind: 'list', items });
  const blocks: Block[] = [
    { kind: 'heading', level: 1, text: summary.name },
    list(conditionsOf(summary)),
    ...(summary.warnings.length > 0 ? [heading('Warnings'), list(summary.warnings)] : []),
    ...charts.map((chart): Block => ({ kind: 'chart', chart })),
    ...scenarioTables(summary).flatMap((table): Block[] => [heading(table.title ?? ''), { kind: 'table', table }]),
    heading('Arms'),
    list(summary.arms.map(({ name, description }) => `${name}: ${description}`)),
    heading('How to read this'),
    list([
      ...scenarioKey(summary),
      `Measured with trishield ${summary.versions.trishield}. summary.json holds every setting.`,
    ]),
  ];
  await writeDocument(folder, summary.name, blocks, options);
}

export function terminalScenarioReport(summary: ScenarioSummary, folder: string): string {
  return `\n${textOf([
    [summary.name],
    ...scenarioTables(summary).map(tableLines),
    conditionsOf(summary),
    scenarioKey(summary),
    summary.warnings.map((warning) => `Warning: ${warning}`),
    usageLines(summary.usage, folder),
  ])}`;
}
