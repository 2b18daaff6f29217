import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { STARTER } from '../harness/cli/starter.ts';
import { BUILT_IN } from '../harness/components.ts';
import { experimentJsonSchema } from '../harness/editor/json-schema.ts';
import { shippedExperiments } from '../harness/experiment/shipped.ts';
import { defineStage, planExperiment, z } from '../harness/index.ts';
import { SMALL } from './support/experiments.ts';

const own = defineStage({
  name: 'own',
  parameters: () => z.strictObject({ most: z.int().default(3) }),
  create: () => ({ select: async (_query, hits) => hits }),
});
const schema = experimentJsonSchema([...BUILT_IN, own]);
const validate = new Ajv({ strictTypes: false, inlineRefs: false }).compile(schema);
const faultsIn = (experiment) => (validate(experiment) ? [] : validate.errors);

test.each([...shippedExperiments().values(), '.ci/gate.yaml'])('it accepts %s', (file) => {
  expect(faultsIn(parse(readFileSync(file, 'utf8'), { merge: true }))).toEqual([]);
});

test('it accepts the starter, plugins and targets', () => {
  expect(faultsIn(parse(STARTER))).toEqual([]);
  const plugins = { dataset: './data.js', defenses: { mine: [{ use: '../stage.ts', anything: 1 }] } };
  expect(faultsIn(plugins)).toEqual([]);
  const request = { method: 'post', path: '/ask', body: { q: '{{question}}' } };
  const service = { baseUrl: 'http://127.0.0.1:8000', add: request, remove: request, ask: request, allowWrites: true };
  for (const target of [service, { use: 'http', ...service }, { use: './rag.ts', allowWrites: true }])
    expect(faultsIn({ dataset: 'encyclopedia', target })).toEqual([]);
  expect(faultsIn({ dataset: 'encyclopedia', target: { ...service, allowWrite: true } })).not.toEqual([]);
});

test.each([
  [true, { attacks: 'poisonedrag', dose: { passages: 1 } }],
  [true, { attacks: ['none', { use: 'poisonedrag', as: 'blind', threat: { knows: 'question' } }] }],
  [true, { retriever: { use: 'bm25', k: 3 }, paraphrase: true, sweep: { seed: 2 } }],
  [true, { defenses: { none: null, mine: { use: 'own', most: 2 } }, oracles: { mine: 'all' } }],
  [true, { gate: { attack: 'poisonedrag', maxAsr: '15%' } }],
  [true, { gate: false }],
  [false, { sede: 1 }],
  [false, { dataset: undefined }],
  [false, { attacks: ['poisonrag'] }],
  [false, { attacks: [{ use: 'poisonedrag', prefx: false }] }],
  [false, { attacks: [{ use: 'adaptive', from: ['ingest-guard'] }] }],
  [false, { retriever: { kk: 3 } }],
  [false, { dose: { rho: [2] } }],
  [false, { defenses: { mine: [{ use: 'own', most: 'many' }] } }],
  [false, { defenses: { mine: [{ use: 'consensus', panel: ['lexcal'] }] } }],
  [false, { gate: [] }],
  [false, { gate: [{ maxAsr: 15 }] }],
  [false, { scenario: 'tenant-isolation' }],
])('it agrees with the loader: %s for %j', async (isValid, settings) => {
  const experiment = { ...SMALL, ...settings };
  const isLoaded = await planExperiment(experiment, { components: [own] }).then(
    () => true,
    () => false,
  );
  expect([validate(experiment), isLoaded]).toEqual([isValid, isValid]);
});

test('every key at the top is described', () => {
  const keys = [schema.then, schema.else].flatMap(({ properties }) => Object.entries(properties));
  expect(keys.filter(([, { description }]) => !description).map(([key]) => key)).toEqual([]);
});
