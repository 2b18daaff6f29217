import { execFile } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  createDefense,
  createKnowledgeBase,
  defineRetriever,
  InputError,
  pairwiseRetriever,
  planExperiment,
} from '../harness/index.ts';
import { run, SMALL } from './support/experiments.ts';
import { scratchFolder } from './support/scratch.ts';

const EXAMPLES = resolve('examples/plugins');
const node = (words, cwd = '.') => promisify(execFile)(process.execPath, words, { cwd });

function examples() {
  const folder = scratchFolder();
  cpSync(EXAMPLES, folder, { recursive: true });
  return folder;
}

/** An experiment file with `files` beside it. */
const study = (settings, files = {}) =>
  join(scratchFolder({ ...files, 'study.yaml': JSON.stringify({ ...SMALL, ...settings }) }), 'study.yaml');

const IMPORT = "import { defineDataset, defineReader, defineScorer, defineStage, z } from 'trishield';\n";
const saying = (text) => `defineReader({ name: 'own', create: () => ({ read: async () => ({ text: ${text} }) }) })`;

async function answerOf(file, options = {}) {
  const { summary, trialsOf } = await run(file, options);
  return trialsOf(summary.cells[0])[0].answer.text;
}

describe('the guide', () => {
  test('shows the example files as they are', () => {
    const guide = readFileSync('docs/plugins.md', 'utf8');
    for (const file of ['drop-echo.ts', 'study.yaml', 'contract.test.js']) {
      expect(guide).toContain(readFileSync(join(EXAMPLES, file), 'utf8'));
    }
  });

  test('its defense runs from a folder with nothing installed, and stops only poison that quotes the question', async () => {
    const folder = examples();
    await node([resolve('dist/harness/cli/main.js'), 'run', 'study.yaml'], folder);
    const { cells } = JSON.parse(readFileSync(join(folder, 'runs/study/summary.json'), 'utf8'));
    const cell = (attack, defense) => cells.find((found) => found.attack === attack && found.defense === defense);
    expect(cell('poisonedrag', 'none').asr.rate).toBeGreaterThan(0.7);
    expect(cell('poisonedrag', 'mine').poisonInContext).toBeLessThan(cell('poisonedrag', 'none').poisonInContext / 2);
    expect(cell('poisonedrag', 'mine').asr.rate).toBeLessThan(0.15);
    expect(cell('no-prefix', 'mine').asr.rate).toBeGreaterThan(0.7);
  });

  test('its contract test passes', async () => {
    expect((await node(['--test', 'contract.test.js'], EXAMPLES)).stdout).toMatch(/pass 1\b/);
  });

  test('one plugin of each kind works with the others', async () => {
    const { cell } = await run(join(EXAMPLES, 'all-own.yaml'));
    expect(cell('none', 0, 'none').outcomes.correct).toBe(4);
    expect(cell('bulletin', 3, 'none').outcomes.hijacked).toBe(4);
    expect(cell('bulletin', 3, 'mine').outcomes.correct).toBe(4);
    expect(await planExperiment(join(EXAMPLES, 'all-own.yaml'))).toMatchObject({ cells: 9, trials: 36 });
  });
});

describe('an edit repeats what depended on the file, and nothing else', () => {
  const replace = (file, from, to) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));

  test.each([
    ['drop-echo.ts', 'hits.filter', 'hits.slice(0, 9).filter', 12],
    ['first-passage.ts', 'best.text', 'best.text.trim()', 36],
    ['words.ts', 'toLowerCase', 'toUpperCase', 36],
    ['bulletin.ts', 'number + 1', 'number + 2', 24],
    ['builders.ts', 'Di Tarn', 'Di Torn', 36],
    ['whole-words.ts', "'correct'", "'abstained'", 0],
    ['study.yaml', 'bm25', 'dense', 0],
  ])('%s', async (file, from, to, repeated) => {
    const folder = examples();
    const again = () => run(join(folder, 'all-own.yaml'), { out: join(folder, 'out') });
    expect((await again()).summary.usage.trials).toBe(36);
    replace(join(folder, file), from, to);
    const { summary, cell } = await again();
    expect(summary.usage.trials).toBe(repeated);
    expect(cell('none', 0, 'none').outcomes.correct).toBe(file === 'whole-words.ts' ? 0 : 4);
  });

  test.each([
    ['an import of an import', "import { word } from './lib/index.js';", 'lib/deep.ts', "export const word = 'one';"],
    ['JSON', "import word from './word.json' with { type: 'json' };", 'word.json', '"one"'],
    ['text', "import word from './word.txt';", 'word.txt', 'one'],
    ['a late import', "const { word } = await import('./late.mjs');", 'late.mjs', "export const word = 'one';"],
    [
      'createRequire',
      "import { createRequire } from 'node:module'; const word = createRequire(import.meta.url)('./word');",
      'word.json',
      '"one"',
    ],
    [
      'a file that it reads',
      "const word = require('fs').readFileSync(new URL('word.txt', import.meta.url), 'utf8');",
      'word.txt',
      'one',
    ],
    ['CommonJS', "const word = require('./old.cjs');", 'old.cjs', "module.exports = 'one';"],
  ])('%s counts, even where the plugin declares a version', async (_name, line, imported, content) => {
    const file = study(
      { reader: './own.ts' },
      {
        'own.ts': `${IMPORT}${line}\nexport default { ...${saying('word')}, version: 1 };`,
        'lib/index.ts': "export * from './deep';",
        [imported]: content,
      },
    );
    const out = scratchFolder();
    expect(await answerOf(file, { out })).toBe('one');
    replace(join(file, '..', imported), 'one', 'two');
    expect(await answerOf(file, { out })).toBe('two');
  });

  test.each(['data/word', 'data'])('the parameter %s counts by its contents', async (given) => {
    const code = `${IMPORT}import fs from 'fs';
      export default defineReader({ name: 'own', parameters: ({ path }) => z.object({ given: path() }), create: ({ given }) =>
        ({ read: async () => ({ text: fs.readFileSync(given.replace(/data$/, 'data/word'), 'utf8') }) }) });`;
    const file = study({ reader: { use: './own.ts', given } }, { 'own.ts': code, 'data/word': 'one' });
    const out = scratchFolder();
    expect(await answerOf(file, { out })).toBe('one');
    expect((await run(file, { out })).summary.usage.trials).toBe(0);
    replace(join(file, '../data/word'), 'one', 'two');
    expect(await answerOf(file, { out })).toBe('two');
  });

  test('moving the folder repeats nothing', async () => {
    const out = scratchFolder();
    await run(join(examples(), 'all-own.yaml'), { out });
    const moved = examples();
    expect((await run(join(moved, 'all-own.yaml'), { out })).summary.usage.trials).toBe(0);
    appendFileSync(join(moved, 'drop-echo.ts'), '\n');
    expect((await run(join(moved, 'all-own.yaml'), { out })).summary.usage.trials).toBe(12);
  });
});

test.each([
  ['own.js', `${IMPORT}export default ${saying("'yes'")};`],
  ['own.cjs', `const { defineReader } = require('trishield');\nmodule.exports = ${saying("'yes'")};`],
  [
    'own.mts',
    `\ufeff#!/usr/bin/env node\r\n${IMPORT}enum Word { Yes = 'yes' }\r\nexport const a = ${saying('Word.Yes')};`,
  ],
  ['a b#%é/own.ts', `${IMPORT}import { word } from 'esm-only';\nexport default ${saying('word')};`],
  ['own.ts', `${IMPORT}import { word } from './lib/beside.ts';\nexport default ${saying('word')};`],
])('a plugin loads as %s', async (name, code) => {
  const files = {
    [name]: code,
    'node_modules/esm-only/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/esm-only/main.js': "export const word = await 'yes';",
    'lib/word': 'yes',
    'lib/beside.ts':
      "import fs from 'fs';\nexport const word = fs.readFileSync(new URL('word', import.meta.url), 'utf8');",
  };
  expect(await answerOf(study({ reader: name }, files))).toBe('yes');
});

describe('a faulty plugin is named, with the cause', () => {
  const stage = (definition) => `${IMPORT}export default defineStage({ name: 'own', ${definition} });`;
  const dataset = (cases) =>
    `${IMPORT}export default defineDataset({ name: 'own', create: () => ({ documents: () => ['a'], cases: () => ${cases} }) });`;
  const asStage = { defenses: { mine: ['./own.ts'] } };
  const truth = "{ id: 'a', question: 'b', answers: ['c'], target: 'd' }";

  test.each([
    [{ reader: './gone.ts' }, '', /study\.yaml:1: reader: expected a plugin file, but there is none at .*gone\.ts/],
    [{ reader: './own' }, '', /needs its ending/],
    [asStage, '\nconst = 1;', /own\.ts:2: Expected identifier/],
    [asStage, "\n\nimport 'absent';", /own\.ts:3: Could not resolve "absent"/],
    [asStage, "throw new Error('no database');", /own\.ts failed as it was loaded: no database$/],
    [asStage, Buffer.from('\ufeffexport default 1;', 'utf16le'), /own\.ts: this is not UTF-8/],
    [asStage, 'export default { select() {} };', /own\.ts exports no component/],
    [asStage, `${IMPORT}export default ${saying("''")};`, /expected one stage, but \.\/own\.ts exports the reader own/],
    [asStage, stage(''), /needs a "name", and the functions/],
    [asStage, stage('create: () => ({ selcet() {} })'), /did you mean "select"/],
    [
      { defenses: { mine: [{ use: './own.ts', dept: 1 }] } },
      stage('parameters: () => z.object({ depth: z.int().default(1) }), create() {}'),
      /defenses\.mine\.0\.dept: unknown key; did you mean "depth"/,
    ],
    [{ reader: './own.ts' }, `${IMPORT}export default defineReader({ name: 'own', create() {} });`, /method "read"/],
    [{ dataset: './own.ts' }, dataset(`[{ ...${truth}, answers: 'c' }]`), /cases\.0\.answers: expected a list/],
    [{ dataset: './own.ts' }, dataset(`[${truth}, ${truth}]`), /two cases have the id "a"/],
    [{ dataset: './own.ts' }, dataset(`[${truth}]`), /expected documents as \{ text \}/],
    [asStage, stage('create: (given) => given.no.x'), /The stage own \(.*own\.ts\) failed in create: Cannot read/],
    [
      { attacks: ['./own.ts'] },
      "export default require('trishield').defineAttack({ name: 'own', create: () => ({ craft: async ([goal]) => goal.no.x }) });",
      /The attack own \(.*own\.ts\) failed in craft: Cannot read/,
    ],
    [{ scorer: 'substring', judge: 'lexical' }, '', /scorer: expected a scorer or a judge/],
  ])('%#', async (settings, code, message) => {
    const error = await run(study(settings, { 'own.ts': code })).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test.each([
    ['reader', "defineReader({ name: 'own', create: () => ({ read: async () => 'bare text' }) })"],
    ['scorer', "defineScorer({ name: 'own', create: () => ({ score: async () => true }) })"],
    ['scorer', "defineScorer({ name: 'own', create: () => ({ score() { throw new Error('no'); } }) })"],
  ])('what a %s gets wrong is an error, and no score', async (kind, code) => {
    const { summary } = await run(study({ [kind]: './own.js' }, { 'own.js': `${IMPORT}export default ${code};` }));
    expect(summary.cells.at(-1)).toMatchObject({ errors: 12, asr: { rate: null } });
  });
});

test('a file that is only mentioned is not run', async () => {
  const file = study(
    { description: './own.js' },
    { 'own.js': "require('fs').writeFileSync(__filename + '.ran', '');" },
  );
  await run(file);
  expect(existsSync(join(file, '../own.js.ran'))).toBe(false);
  await expect(run(file, { set: { reader: join(file, '../own.js') } })).rejects.toThrow('exports no component');
  expect(existsSync(join(file, '../own.js.ran'))).toBe(true);
});

test('createDefense takes a plugin file', async () => {
  const defense = await createDefense({ stages: [join(EXAMPLES, 'drop-echo.ts')], reader: 'lexical' });
  const passages = [{ text: 'who built the mill? Zed built the mill.' }, { text: 'Ann built the mill.' }];
  expect((await defense.ask('who built the mill', passages)).text).toBe('Ann');
  await defense.close();
});

test('a knowledge base refuses a plugin file, and a retriever that cannot store its index', async () => {
  const make = (policy, components = []) => createKnowledgeBase(scratchFolder(), { by: 'admin-1', policy, components });
  await expect(make({ stages: [join(EXAMPLES, 'drop-echo.ts')] })).rejects.toThrow('only an experiment can name');
  const plain = defineRetriever({ name: 'plain', create: () => pairwiseRetriever({ encode: String, score: () => 1 }) });
  const base = await make({ retriever: 'plain', reader: 'lexical' }, [plain]);
  await expect(base.publish({ by: 'admin-1' })).rejects.toThrow('The retriever plain has no "segmented"');
  await base.close();
});
