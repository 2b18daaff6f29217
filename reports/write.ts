import { readFile, rm } from 'node:fs/promises';
import { join, parse, posix } from 'node:path';
import pMap from 'p-map';
import { replaceFile } from '../harness/core/files.ts';
import { FILES } from '../harness/record/format.ts';
import type { RunUsage } from '../harness/run/run.ts';
import { type Summary, summarizeRun } from '../harness/scoring/summary.ts';
import { CHARTS_FOLDER, type Chart, chartsOf, renderPng } from './charts/charts.ts';
import { csvOf, worstCaseCsvOf } from './csv.ts';
import { type Block, documentOf } from './document.ts';
import { markdownOf } from './markdown.ts';
import { pageOf } from './page/page.ts';
import { bibtexOf } from './paper/bibtex.ts';
import { latexTablesOf, proofOf, TABLES_FOLDER } from './paper/latex.ts';
import { sectionsOf } from './sections.ts';
import { TrialArchive } from './trials/archive.ts';
import { trialsCsv } from './trials/csv.ts';
import { type PackedTrials, packTrials } from './trials/pack.ts';

export const REPORT_PAGE = 'report.html';
const REPORTS = {
  page: REPORT_PAGE,
  markdown: 'report.md',
  results: 'results.csv',
  worstCase: 'worst-case.csv',
  trials: 'trials.csv',
  tables: 'tables.tex',
  references: 'references.bib',
  listing: '.written',
};

export const OUTPUTS: readonly string[] = [...Object.values(REPORTS), CHARTS_FOLDER, TABLES_FOLDER];

/** A sweep may have a thousand points, and each picture takes megabytes while it is drawn. */
const CHARTS_AT_ONCE = 2;

export interface ReportOptions {
  /** False leaves out the charts' PNG files, which take a good part of a small run's time. */
  png?: boolean;
  /** False leaves out the charts altogether. They take most of a small run's time. */
  charts?: boolean;
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** Scores the logs in `folder`, and writes the summary and every report. */
export async function reportOnRun(
  folder: string,
  usage: RunUsage,
  { png, charts = true }: ReportOptions = {},
): Promise<Summary> {
  const archive = new TrialArchive();
  const summary = await summarizeRun(folder, usage, (record) => archive.add(record));
  const sections = sectionsOf(summary);
  await writeFigures(folder, summary, csvOf(sections));
  if (summary.worstCase.length > 0) await replaceFile(join(folder, REPORTS.worstCase), worstCaseCsvOf(sections));
  await replaceFile(join(folder, REPORTS.trials), trialsCsv(summary.cells, archive));
  const drawn = await pMap(
    sections,
    async (section, position) => ({ ...section, charts: charts ? await chartsOf(section, position) : {} }),
    { concurrency: CHARTS_AT_ONCE },
  );
  const appendix = { png, trials: await packTrials(archive, summary, folder), references: bibtexOf(summary) };
  await writeDocument(folder, summary.name, documentOf(summary, drawn), appendix);
  return summary;
}

export async function writeFigures(folder: string, summary: object, csv: string): Promise<void> {
  await replaceFile(join(folder, FILES.summary), json(summary));
  await replaceFile(join(folder, REPORTS.results), csv);
}

/** The report in every markup, and its charts. */
export async function writeDocument(
  folder: string,
  title: string,
  blocks: readonly Block[],
  { trials, references, png = true }: ReportOptions & { trials?: PackedTrials; references?: string } = {},
): Promise<void> {
  const write = (file: string, content: Parameters<typeof replaceFile>[1]): Promise<void> =>
    replaceFile(join(folder, file), content);
  await write(REPORTS.page, pageOf(title, blocks, trials));
  await write(REPORTS.markdown, markdownOf(blocks));

  const tables = latexTablesOf(blocks);
  const charts = blocks.flatMap((block) => (block.kind === 'chart' ? block.chart : []));
  const chartFiles = charts.flatMap(({ path }) => [`${path}.vl.json`, `${path}.svg`, `${path}.png`]);
  await removeListed(folder);
  await write(REPORTS.listing, [...tables.map(({ path }) => path), ...chartFiles].join('\n'));
  for (const { path, source } of tables) await write(path, source);
  if (references) await write(REPORTS.references, references);
  await write(REPORTS.tables, proofOf(tables, references && parse(REPORTS.references).name));

  const writeChart = async ({ path, spec, svg }: Chart): Promise<void> => {
    await write(`${path}.vl.json`, json(spec));
    await write(`${path}.svg`, svg);
    if (png) await write(`${path}.png`, await renderPng(svg));
  };
  await pMap(charts, writeChart, { concurrency: CHARTS_AT_ONCE });
}

/** Before a run changes the log, so that if it dies no older report passes for its result. */
export async function removeReports(folder: string): Promise<void> {
  await removeListed(folder);
  for (const file of [FILES.summary, ...Object.values(REPORTS)]) await rm(join(folder, file), { force: true });
}

/** Only what was written as a chart or a table, since the user's edited copies lie among them. */
async function removeListed(folder: string): Promise<void> {
  const listed = await readFile(join(folder, REPORTS.listing), 'utf8').catch(() => '');
  for (const path of listed.split('\n')) {
    const { dir, base } = posix.parse(path);
    if ([CHARTS_FOLDER, TABLES_FOLDER].includes(dir)) await rm(join(folder, dir, base), { force: true });
  }
}
