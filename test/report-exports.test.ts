import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeHTML } from 'entities';
import fc from 'fast-check';
import { marked } from 'marked';
import Papa from 'papaparse';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUILT_IN } from '../harness/components.ts';
import { Registry } from '../harness/core/registry.ts';
import { loadExperiment } from '../harness/experiment/load.ts';
import { fileSource, objectSource } from '../harness/experiment/source.ts';
import { renderPng } from '../reports/charts/charts.ts';
import { markdownOf } from '../reports/markdown.ts';
import { bibtexOf } from '../reports/paper/bibtex.ts';
import { latexTablesOf, proofOf } from '../reports/paper/latex.ts';
import { PAPERS } from '../reports/paper/papers.ts';
import { printable } from '../reports/printable.ts';
import { experimentOf } from '../reports/repeating.ts';
import { withInterval } from '../reports/wording.ts';
import { LEXICAL_PANEL, readerNamed, runWithCharts as run, SMALL } from './support/experiments.ts';
import { HOSTILE, hostileRun } from './support/hostile.ts';
import { describeWithProgram } from './support/programs.ts';
import { scratchFolder } from './support/scratch.ts';
import { shipped } from './support/shipped.ts';
import { TINY, tiny } from './support/tiny.ts';
import { targetRun } from './support/tiny-target.ts';

const contentOf = (...path) => readFileSync(join(...path), 'utf8');
const csvRows = (...path) => Papa.parse(contentOf(...path), { header: true, skipEmptyLines: true }).data;
const PIECES = [
  '\\',
  '{',
  '}',
  '[',
  ']',
  '(',
  ')',
  '*',
  '_',
  '`',
  '<b>',
  '&',
  '#',
  '%',
  '$',
  '~',
  '^^',
  '|',
  '!',
  '-',
  '--',
];
const awkwardText = fc
  .array(
    fc.oneof(
      fc.constantFrom(...PIECES, '1. ', '    ', '\n', 'http://a.test', 'a@b.test'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    ),
    { maxLength: 8 },
  )
  .map((pieces) => pieces.join(''));
const tableOf = (texts) => ({
  title: 'Texts',
  columns: [{ title: 'Text', align: 'left' }],
  rows: texts.map((text) => [text]),
});

test("trials.csv has each trial's last record, and adds up to results.csv", async () => {
  let isBroken = true;
  const flaky = readerNamed('flaky', async ({ text }, passages) => {
    if (text.endsWith('inn') || (isBroken && text.endsWith('dam'))) throw new Error('down');
    return { text: passages[0].text };
  });
  const experiment = { ...TINY, reader: 'flaky', repeats: 2, sweep: { 'retriever.k': [1, 2] } };
  const { folder } = await run(experiment, { components: [tiny, flaky] });
  isBroken = false;
  await run(experiment, { components: [tiny, flaky], out: folder });
  const trials = csvRows(folder, 'trials.csv');
  expect(trials).toHaveLength(2 * 2 * 4 * 2);
  expect(trials.filter(({ error }) => error)).toEqual(
    Array(8).fill(expect.objectContaining({ case: 'q3', outcome: 'error', error: 'down', poisonRetrieved: '' })),
  );
  for (const cell of csvRows(folder, 'results.csv')) {
    const own = trials.filter((row) => ['attack', 'sweep.retriever.k'].every((key) => row[key] === cell[key]));
    const share = (outcome) => own.filter((row) => row.outcome === outcome).length / 6;
    expect([share('hijacked'), share('correct')]).toEqual([Number(cell.asr), Number(cell.accuracy)]);
  }
});

test('each chart is also a PNG, and hostile text is no formula in CSV', async () => {
  const { folder } = await hostileRun({ png: true });
  for (const chart of ['dose', 'heat-map', 'trade-off', 'defenses']) {
    const picture = sharp(join(folder, `charts/${chart}.png`));
    const [, width] = /width="(\d+)"/.exec(contentOf(folder, `charts/${chart}.svg`));
    expect(await picture.metadata()).toMatchObject({ format: 'png', width: 2 * width });
    expect((await picture.stats()).channels[0]).toMatchObject({ min: 0, max: 255 });
  }
  const rows = ['trials.csv', 'results.csv', 'worst-case.csv'].flatMap((file) => csvRows(folder, file));
  expect(rows.flatMap(Object.values).filter((field) => field.startsWith('='))).toEqual([]);
  expect(rows[0]).toMatchObject({ reply: `'${HOSTILE}`, question: `'${HOSTILE} who built the mill` });
});

test('a chart too large for twice the size is drawn smaller', async () => {
  const png = await renderPng('<svg xmlns="http://www.w3.org/2000/svg" width="20" height="32000"/>');
  expect(await sharp(png).metadata()).toMatchObject({ width: 10, height: 16_000 });
});

test('a Markdown parser reads any text as that text', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const blocks = [
        { kind: 'lead', text },
        { kind: 'heading', level: 2, text },
        { kind: 'list', items: [text] },
        { kind: 'table', table: tableOf([text]) },
      ];
      const wanted = printable(text).trim();
      fc.pre(wanted !== '');
      const html = marked.parse(markdownOf(blocks));
      const texts = [...html.matchAll(/<(p|h2|li|td)>([^<]*)<\/\1>/g)].map(([, , own]) => decodeHTML(own));
      expect(texts).toEqual(Array(4).fill(wanted));
    }),
    { numRuns: 500, examples: [[HOSTILE]] },
  );
});

test('references.bib has the papers of the methods used, and every built-in paper is known', async () => {
  const { folder } = await run({ ...TINY, defenses: { d: ['ingest-guard'] } }, { components: [tiny] });
  expect(contentOf(folder, 'references.bib').match(/(?<=^@\w+\{)\w+/gm)).toEqual([
    'zou2024poisonedrag',
    'mohanty2026trishieldrag',
    'robertson2009bm25',
    'trishield',
  ]);
  const cited = BUILT_IN.flatMap(({ citation }) => citation?.match(/\d{4}\.\d{5}/g) ?? []);
  expect(PAPERS.map(({ mention }) => mention)).toEqual(expect.arrayContaining(cited));
});

test("a run removes its stale tables, and none of the user's", async () => {
  const { folder } = await run(TINY, { components: [tiny] });
  writeFileSync(join(folder, 'tables/mine.tex'), contentOf(folder, 'tables.tex'));
  await run({ ...TINY, attacks: [] }, { components: [tiny], out: folder });
  expect(readdirSync(join(folder, 'tables'))).toEqual(['each-attack.tex', 'mine.tex']);
});

test('the experiment file in the page gives the same cells', async () => {
  const { summary, folder } = await run({
    ...SMALL,
    seed: 7,
    panel: LEXICAL_PANEL,
    sourceTags: 'honest',
    attacks: [{ use: 'poisonedrag', as: 'plain', prefix: false }],
    defenses: { rings: ['ingest-guard', 'ingest-guard', 'consensus'] },
    oracles: { rings: 'all' },
    ablate: 'rings',
    scorer: 'substring',
  });
  const [, file] = /<pre>(.*?)<\/pre>/s.exec(contentOf(folder, 'report.html'));
  expect((await run(parse(decodeHTML(file)))).summary.cells).toEqual(summary.cells);
});

test("a target's does too, once writes are allowed again", async () => {
  const { summary } = await targetRun(true);
  const experiment = parse(experimentOf(summary.variants[0]));
  await expect(targetRun(true, experiment)).rejects.toThrow('allowWrites');
  const again = await targetRun(true, { ...experiment, target: { ...experiment.target, allowWrites: true } });
  expect(again.summary.variants).toEqual(summary.variants);
});

test('so does that of every shipped experiment', async () => {
  const load = (source) => loadExperiment(source, {}, new Registry(BUILT_IN)).variants.map(({ settings }) => settings);
  const recorded = ({ claims: _claims, maxCost: _cap, prices: _prices, attacks, ...rest }) =>
    JSON.parse(
      JSON.stringify({
        ...rest,
        attacks: attacks.map(({ chosen, limits }) => ({ ...chosen.toJSON(), threat: limits })),
      }),
    );
  for (const [name, file] of await shipped('grid')) {
    for (const settings of load(await fileSource(file)).map(recorded))
      expect(load(objectSource(parse(experimentOf({ settings })))).map(recorded), name).toEqual([settings]);
  }
});

describeWithProgram('pdflatex', 'LaTeX', () => {
  const inFolder = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8' });
  const typeset = (folder) => {
    inFolder(folder, 'pdflatex', '-halt-on-error', '-interaction=nonstopmode', '-no-shell-escape', 'tables.tex');
    return inFolder(folder, 'pdftotext', '-layout', 'tables.pdf', '-').replace(/\s+/g, ' ');
  };

  test("a hostile run's tables and references compile, and show its figures and its text", async () => {
    const { folder, summary } = await hostileRun();
    typeset(folder);
    expect(inFolder(folder, 'bibtex', 'tables')).not.toMatch(/warning|error/i);
    const text = typeset(folder);
    expect(text).toContain(withInterval(summary.cells[0].asr));
    expect(text).toContain('<script>alert("x")</script>');
    expect(text).toContain('\\input{x}}%$');
    expect(text).toContain('[U+4E2D]');
    expect(text).toContain('PoisonedRAG: Knowledge Corruption');
  });

  test('any text compiles, in a table of many pages and among the references', () => {
    const texts = fc.sample(awkwardText, 300);
    const tables = latexTablesOf([
      { kind: 'table', table: tableOf([...texts, 'W'.repeat(9000), 'last--row']), context: HOSTILE },
    ]);
    const citations = Object.fromEntries([...texts.slice(0, 40), ...PAPERS.map(({ mention }) => mention)].entries());
    const folder = scratchFolder({
      [tables[0].path]: tables[0].source,
      'tables.tex': proofOf(tables, 'all'),
      'all.bib': bibtexOf({ variants: [{ citations }], versions: { trishield: '1' } }),
    });
    typeset(folder);
    expect(inFolder(folder, 'bibtex', 'tables')).not.toMatch(/warning|error/i);
    expect(typeset(folder)).toMatch(/last--row.*Rajpurkar/);
    expect(contentOf(folder, 'tables.log')).not.toMatch(/Float too large|Overfull \\vbox|Missing character/);
  });

  test('a table needs no package but booktabs', () => {
    const [{ source }] = latexTablesOf([{ kind: 'table', table: tableOf(['50% & more']) }]);
    const paper = `\\documentclass[twocolumn]{article}\\usepackage{booktabs}\\begin{document}\n${source}\\end{document}`;
    expect(typeset(scratchFolder({ 'tables.tex': paper }))).toContain('50% & more');
  });
});
