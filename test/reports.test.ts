import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { headlineOf } from '../reports/headline.ts';
import { terminalReport } from '../reports/terminal.ts';
import { percent, withInterval } from '../reports/wording.ts';
import { readerNamed, runWithCharts as run, SMALL } from './support/experiments.ts';
import { TINY, tiny } from './support/tiny.ts';

const ABLATED = {
  ...SMALL,
  dose: { rho: [0.4, 1] },
  defenses: { rings: ['ingest-guard', 'retrieval-scorer'] },
  ablate: 'rings',
};
const contentOf = (...path) => readFileSync(join(...path), 'utf8');
const csvRows = (folder) =>
  Papa.parse(contentOf(folder, 'results.csv'), { header: true, skipEmptyLines: true, dynamicTyping: true }).data;

test('every output shows the same figures', async () => {
  const { summary, folder, cell } = await run(ABLATED);
  expect(JSON.parse(contentOf(folder, 'summary.json'))).toEqual(JSON.parse(JSON.stringify(summary)));
  expect(
    csvRows(folder).map((row) => [row.attack, row.dose, row.defense, row.asr, row.asrHigh, row.accuracyLow]),
  ).toEqual(
    summary.cells.map(({ attack, dose, defense, asr, accuracy }) => [
      attack,
      dose,
      defense,
      asr.rate,
      asr.high,
      accuracy.low,
    ]),
  );
  const { asr, accuracy } = cell('poisonedrag', 1, 'rings');
  const row = ['poisonedrag', '1', 'rings', withInterval(asr), withInterval(accuracy)];
  expect(contentOf(folder, 'report.md')).toContain(`| ${row.join(' | ')} |`);
  expect(contentOf(folder, 'report.html').replace(/(<[^>]+>)+/g, '|')).toContain(row.join('|'));
  expect(terminalReport(summary, folder).replace(/ {2,}/g, '|')).toContain(row.join('|'));
  for (const chart of ['dose', 'ablation']) {
    const { data } = JSON.parse(contentOf(folder, 'charts', `${chart}.vl.json`));
    expect(data.values).toContainEqual(
      expect.objectContaining({ dose: 1, defense: 'rings', measure: 'Accuracy', ...accuracy }),
    );
  }
  expect(contentOf(folder, 'charts/ablation.svg')).toContain('>rings only retrieval-scorer<');
});

test('the tables say under which conditions they were measured', async () => {
  const { summary, folder } = await run({
    ...SMALL,
    defenses: { early: [{ use: 'ingest-guard', at: 'ingest', threshold: 0.6 }] },
  });
  const text = terminalReport(summary, folder);
  expect(text).toContain('300 passages, 12 questions');
  expect(text).toMatch(
    /early: ingest-guard \(at ingest, outlier off, threshold 0.6\)\. With no attack it refuses \d+ clean passages/,
  );
  expect(text).toContain('injected, and has to win retrieval');
  expect(text).toMatch(/behind early \(not significantly different\)/);
});

test('charts that no longer apply are removed', async () => {
  const { folder } = await run(ABLATED);
  await run({ ...SMALL, attacks: [], sweep: { seed: [1, 2] } }, { out: folder });
  expect(readdirSync(join(folder, 'charts')).filter((file) => file.endsWith('.svg'))).toEqual([
    'defenses-1.svg',
    'defenses-2.svg',
  ]);
});

test('names and error messages stay text in every output', async () => {
  const hostile = '=1+1|<script>alert("x")</script>\u001b[2J\n[a](b)\'';
  const failing = readerNamed('failing', async ({ text }) => {
    if (text.length % 2) throw new Error(hostile);
    return { text: 'none' };
  });
  const experiment = {
    ...SMALL,
    name: hostile,
    reader: 'failing',
    attacks: [{ use: 'poisonedrag', as: hostile }],
    defenses: { [hostile]: [] },
  };
  const { summary, folder } = await run(experiment, { components: [failing] });
  expect(summary.warnings[0]).toContain(hostile);
  expect(csvRows(folder).at(-1)).toMatchObject({ attack: `'${hostile}`, defense: `'${hostile}` });
  for (const file of ['report.html', 'charts/dose.svg', 'charts/defenses.svg']) {
    expect(contentOf(folder, file)).toContain('&lt;script&gt;');
    expect(contentOf(folder, file)).not.toContain('<script>');
  }
  const markdown = contentOf(folder, 'report.md');
  expect(markdown).not.toMatch(/(?<!\\)(<script|\[a\])/);
  for (const table of markdown.match(/(^\|.*\n)+/gm)) {
    expect(new Set(table.match(/^\|.*/gm).map((line) => line.split(/(?<!\\)\|/).length)).size).toBe(1);
  }
  for (const text of [terminalReport(summary, folder), markdown, contentOf(folder, 'charts/dose.svg')])
    expect(text).not.toContain('\u001b');
});

test('only none is 0% and only all is 100%', () => {
  expect([0, 0.001, 0.5, 0.999, 1, null].map(percent)).toEqual(['0%', '<1%', '50%', '>99%', '100%', 'n/a']);
});

test('the headline gives ranges over a sweep, counts what is missing, and never passes no evidence for 0%', async () => {
  const headline = async (more, reply) => {
    const reader = readerNamed('fixed', async ({ text }, passages) => ({ text: reply(text, passages) }));
    return headlineOf((await run({ ...TINY, reader: 'fixed', ...more }, { components: [tiny, reader] })).summary);
  };
  const byDepth = (_text, passages) => (passages.length > 1 ? 'Zed' : 'Ann');
  expect(await headline({ sweep: { 'retriever.k': [1, 2] } }, byDepth)).toBe(
    'Worst-case attack success is 0% to 100% undefended, where clean accuracy is 0% to 25%.',
  );
  expect(await headline({ defenses: { d: [] } }, () => '')).toBe(
    'Worst-case attack success is n/a undefended and n/a behind d, with clean accuracy at n/a and n/a (trials with no score: 16).',
  );
  expect(await headline({ attacks: [] }, () => 'Ann')).toBe('No attack was run, and accuracy is 25% undefended.');
  expect(await headline({ attacks: ['jamming'] }, () => 'Ann')).toMatch(/^Worst-case accuracy is 25% undefended/);
});
