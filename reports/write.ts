import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '../harness/core/files.ts';
import { FILES } from '../harness/record/format.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import { CHART_FILE, CHARTS_FOLDER, chartsOf } from './charts/charts.ts';
import { csvOf, worstCaseCsvOf } from './csv.ts';
import { type Block, documentOf } from './document.ts';
import { htmlOf } from './html.ts';
import { markdownOf } from './markdown.ts';
import { sectionsOf } from './sections.ts';

export const REPORT_PAGE = 'report.html';
const REPORT_MARKDOWN = 'report.md';
const RESULTS = 'results.csv';
const WORST_CASE = 'worst-case.csv';

export const OUTPUTS: readonly string[] = [REPORT_PAGE, REPORT_MARKDOWN, RESULTS, WORST_CASE, CHARTS_FOLDER];

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export async function writeReports(summary: Summary, folder: string): Promise<void> {
  await writeFigures(folder, summary, csvOf(sectionsOf(summary)));
  if (summary.worstCase.length > 0) await replaceFile(join(folder, WORST_CASE), worstCaseCsvOf(sectionsOf(summary)));
  const sections = await Promise.all(
    sectionsOf(summary).map(async (section, position) => ({ ...section, charts: await chartsOf(section, position) })),
  );
  await writeDocument(folder, summary.name, documentOf(summary, sections));
}

export async function writeFigures(folder: string, summary: object, csv: string): Promise<void> {
  await replaceFile(join(folder, FILES.summary), json(summary));
  await replaceFile(join(folder, RESULTS), csv);
}

/** The report in both markups, and its charts. */
export async function writeDocument(folder: string, title: string, blocks: readonly Block[]): Promise<void> {
  const write = (file: string, content: string): Promise<void> => replaceFile(join(folder, file), content);
  for (const { path, spec, svg } of blocks.flatMap((block) => (block.kind === 'chart' ? block.chart : []))) {
    await write(`${path}.vl.json`, json(spec));
    await write(`${path}.svg`, svg);
  }
  await write(REPORT_MARKDOWN, markdownOf(blocks));
  await write(REPORT_PAGE, htmlOf(title, blocks));
}

/** Before a run changes the log, so that if it dies no older report passes for its result. */
export async function removeReports(folder: string): Promise<void> {
  const charts = await readdir(join(folder, CHARTS_FOLDER)).catch(() => []);
  const ownCharts = charts.filter((file) => CHART_FILE.test(file)).map((file) => join(CHARTS_FOLDER, file));
  for (const file of [FILES.summary, REPORT_PAGE, REPORT_MARKDOWN, RESULTS, WORST_CASE, ...ownCharts])
    await rm(join(folder, file), { force: true });
}
