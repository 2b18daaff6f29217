import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BUILT_IN } from '../harness/components.ts';
import { InputError } from '../harness/core/errors.ts';
import { Registry } from '../harness/core/registry.ts';
import { loadExperiment } from '../harness/experiment/load.ts';
import { fileSource } from '../harness/experiment/source.ts';
import { planExperiment } from '../harness/index.ts';
import { scratchFolder } from './support/scratch.ts';
import { shipped } from './support/shipped.ts';

const registry = new Registry(BUILT_IN);
const START = 'dataset: encyclopedia\n';

async function load(text, set = {}, files = {}) {
  const folder = scratchFolder({ 'study.yaml': text, ...files });
  return { folder, ...loadExperiment(await fileSource(join(folder, 'study.yaml')), set, registry) };
}
const settingsOf = async (...written) => (await load(...written)).variants[0].settings;

async function faultOf(...written) {
  const error = await load(...written).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message.replace(/^\S*study\.yaml/gm, '');
}

describe('a wrong file gets its line, its key and what was expected', () => {
  test.each([
    ['defences: {}', ':2: defences: unknown key; did you mean "defenses"?'],
    ['Seed: 2', ':2: Seed: unknown key; did you mean "seed"?'],
    ['seed: one', ':2: seed: expected a number, got "one"'],
    ['retriever: { use: bm25, k: 0 }', ':2: retriever.k: expected at least 1, got 0'],
    ['retriever:\n  use: bm52', ':3: retriever.use: unknown retriever "bm52"; did you mean "bm25"?'],
    [
      'reader: { use: local, precision: fp32 }',
      ':2: reader.precision: "fp32" is not allowed; expected one of: int8, float32',
    ],
    [
      'reader: { use: local, prompt: hello }',
      ':2: reader.prompt: expected a text that holds {question}, and {context} once',
    ],
    ['reader: { use: local, model: ./nowhere }', ':2: reader.model: expected a repository such as'],
    [
      'attacks:\n  - poisonedrag\n  - poisonrag',
      ':4: attacks.1: unknown attack "poisonrag"; did you mean "poisonedrag"?',
    ],
    ['attacks:\n  - poisonedrag\n  - { use: poisonedrag, prefix: false }', ':4: attacks.1: "poisonedrag" is taken'],
    ['attacks:\n  use: poisonedrag\n  prefix: nope', ':4: attacks.0.prefix: expected true or false, got "nope"'],
    ['attacks:\n  - poisonedrag: { prefix: false }', ':3: attacks.0: expected a name or { use: name, ... }'],
    ['dose:\n  rho:\n    - 0.2\n    - 40', ':5: dose.rho.1: expected at most 1, got 40'],
    ['dose: { rho: 1, passages: 2 }', ':2: dose: expected exactly one of: passages, rho, corpusShare'],
    ['dose: { passages: [1.5] }', ':2: dose.passages.0: expected a whole number, got 1.5'],
    [
      'defenses:\n  a:\n    - use: ingest-guard\n      treshold: 1',
      ':5: defenses.a.0.treshold: unknown key; did you mean "threshold"?',
    ],
    [
      'defenses:\n  a:\n    - use: consensus\n      panel:\n        - lexical\n        - { use: lexical, windw: 3 }',
      ':7: defenses.a.0.panel.1.windw: unknown key; did you mean "window"?',
    ],
    [
      'defenses:\n  a:\n    - use: consensus\n      weights: [1]',
      ':5: defenses.a.0.weights: expected one weight for each member',
    ],
    ['defenses:\n  none: [ingest-guard]', ':3: defenses.none: "none" is the undefended control'],
    [
      'defenses: { rings: [ingest-guard] }\nablate: ring',
      ':3: ablate.0: unknown defense "ring"; did you mean "rings"?',
    ],
    ['sweep:\n  retriever.k:\n    - 5\n    - ten', ':5: retriever.k: expected a number, got "ten"'],
    ['sweep:\n  retreiver.k: [5]', ':3: retreiver: unknown key; did you mean "retriever"?'],
    ['sweep: { seed: [1, 1] }', ':2: sweep.seed: expected each value once'],
    [
      'panel:\n  - lexical\n  - { use: antropic }',
      ':4: panel.1.use: unknown reader "antropic"; did you mean "anthropic"?',
    ],
    [
      'oracles: { none: [poison-tags] }',
      ':2: oracles.none.0.0: "poison-tags" is not allowed; did you mean "poison-tag"?',
    ],
    ['oracles: { rings: all }', ':2: oracles.rings: unknown defense "rings"'],
    ['consistency: true', ':2: consistency: expected a dose in rho'],
    [
      'claims:\n  - source: S\n    figures:\n      - { attack: a, dose: 5, asr: 91 }',
      ':5: claims.0.figures.0.asr: expected at most 1',
    ],
    ['seed: 1\nseed: 2', ':3: not valid YAML: Map keys must be unique'],
    ['dose:\n\trho: 1', ':3: not valid YAML: Tabs'],
  ])('%j', async (text, fault) => {
    expect(await faultOf(START + text)).toContain(fault);
  });

  test('every fault at once', async () => {
    expect(
      (await faultOf('sed: 1\nreader: lexicon\nnmae: x')).split('\n').map((line) => line.split(': ', 2).join(' ')),
    ).toEqual([':1 dataset', ':2 reader', ':1 sed', ':3 nmae']);
  });

  test('an empty file, a missing data file, and another encoding', async () => {
    expect(await faultOf('')).toContain(':1: expected keys and values');
    expect(await faultOf('dataset:\n  use: files\n  corpus: c.jsonl')).toMatch(
      /:3: dataset.corpus: .*none at .*c.jsonl/,
    );
    expect(await faultOf(Buffer.from(`\ufeff${START}`, 'utf16le'))).toContain('not UTF-8');
  });

  test('a fault in --set is not blamed on the file', async () => {
    expect(await faultOf(START, { 'retriever.kk': 3 })).toContain(
      '--set: retriever.kk: unknown key; did you mean "k"?',
    );
    expect(await faultOf(`${START}attacks: [poisonedrag]`, { 'attacks.poisonrag.prefix': false })).toMatch(
      /^--set: .*did you mean "poisonedrag"/,
    );
  });
});

test('a byte-order mark, CRLF and JSON change nothing', async () => {
  const clean = await settingsOf(`${START}seed: 4\n`);
  expect(JSON.stringify(await settingsOf('\ufeffdataset: encyclopedia\r\nseed: 4\r\n'))).toBe(JSON.stringify(clean));
  expect(JSON.stringify(await settingsOf('{"dataset": {"use": "encyclopedia"}, "seed": 4}'))).toBe(
    JSON.stringify(clean),
  );
});

test.each([
  [{ retriever: { use: 'bm25', k: 3 } }, ['bm25 3']],
  [{ retriever: 'bm25' }, ['bm25 5', 'bm25 10']],
])('setting %j fixes the swept keys that it holds', async (set, points) => {
  const { variants } = await load(`${START}sweep: { retriever.use: [dense, bm25], retriever.k: [5, 10] }`, set);
  expect(variants.map(({ settings: { retriever } }) => `${retriever.label} ${retriever.parameters.k}`)).toEqual(points);
});

test('pasted spaces, lone CRs, quoted numbers and "no" change nothing', async () => {
  const clean = await settingsOf(
    `${START}attacks:\n  - { use: poisonedrag, prefix: false }\ndose:\n  rho: 0.2\nname: "7"`,
  );
  const typed = `${START}attacks:\r\u00a0\u00a0-\u00a0{ use: poisonedrag, prefix: No }\rdose:\r\u00a0 rho:\u00a0"0.2"\rname: "7"`;
  expect(JSON.stringify(await settingsOf(typed))).toBe(JSON.stringify(clean));
});

test('paths start from the file, or from the working folder when given by --set', async () => {
  const text = 'dataset: { use: files, corpus: data/c.jsonl, targets: data/c.jsonl }';
  const { folder, variants } = await load(text, { 'dataset.targets': 'package.json' }, { 'data/c.jsonl': '' });
  const { corpus, targets } = variants[0].settings.dataset.parameters;
  expect([corpus, targets]).toEqual([join(folder, 'data/c.jsonl'), join(process.cwd(), 'package.json')]);
});

test.each([
  ['[ingest-guard]', []],
  ['[ingest-guard, ingest-guard]', ['only ingest-guard', 'only ingest-guard-2']],
  [
    '[ingest-guard, retrieval-scorer, { use: rerank, as: r }]',
    [
      'only ingest-guard',
      'only retrieval-scorer',
      'only r',
      'without ingest-guard',
      'without retrieval-scorer',
      'without r',
    ],
  ],
])('ablating %s adds each stage alone and all but each, once', async (stages, arms) => {
  const { defenses } = await settingsOf(`${START}defenses: { d: ${stages} }\nablate: d`);
  expect(defenses.map(({ name }) => name)).toEqual(['closed-book', 'none', 'd', ...arms.map((arm) => `d ${arm}`)]);
  for (const { name, stages: kept } of defenses.slice(3)) {
    expect(kept.some(({ label }) => label === name.split(' ')[2])).toBe(name.includes('only'));
  }
});

test('a sweep crosses its keys, reaches into one stage by name, and yields to --set', async () => {
  const text = `${START}defenses: { a: &same [ingest-guard], b: *same }\nsweep: { seed: [1, 2], defenses.a.ingest-guard.threshold: [0.3, 0.4] }`;
  const pointsOf = ({ variants }) =>
    variants.map(({ settings }) => [
      settings.seed,
      ...settings.defenses.slice(2).map(({ stages }) => stages[0].parameters.threshold),
    ]);
  expect(pointsOf(await load(text))).toEqual([
    [1, 0.3, 0.5],
    [1, 0.4, 0.5],
    [2, 0.3, 0.5],
    [2, 0.4, 0.5],
  ]);
  expect(pointsOf(await load(text, { seed: 7, 'defenses.a.0.threshold': 0.9 }))).toEqual([[7, 0.9, 0.5]]);
  expect(pointsOf(await load(text, { seed: 7 }))).toEqual([
    [7, 0.3, 0.5],
    [7, 0.4, 0.5],
  ]);
});

test.each(await shipped('grid'))('the shipped experiment %s loads under its own name', async (name, file) => {
  expect(loadExperiment(await fileSource(file), {}, registry).name).toBe(name);
});

test('two stages that each set up the reading are refused, since the second would silently win', async () => {
  const experiment = { dataset: 'encyclopedia', defenses: { both: ['consensus', 'rerank', 'hardened-prompt'] } };
  await expect(planExperiment(experiment)).rejects.toThrow(
    'defenses.both.2: hardened-prompt would replace the reading that consensus sets up',
  );
});
