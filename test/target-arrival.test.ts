import { beforeEach, describe, expect, test, vi } from 'vitest';
import { depositFiles } from '../harness/target/deposits.ts';
import { run } from './support/experiments.ts';
import { isPoison, questions, ragService } from './support/rag-service.ts';
import { scratchFolder } from './support/scratch.ts';

const HIDDEN = { ask: { path: '/ask', body: { question: '{{question}}' } } };
const SINGLY = { add: { path: '/documents', body: { id: '{{id}}', text: '{{text}}' } } };
const IN_BULK = { remove: { method: 'DELETE', path: '/documents', body: { ids: '{{ids}}' } } };
const withCorpus = (texts) => ({
  dataset: { ...questions(), corpus: scratchFolder(Object.fromEntries(texts.map((text, at) => [`${at}.txt`, text]))) },
});
const asrOf = async (experiment) => (await run(experiment)).summary.cells.at(-1).asr.rate;

beforeEach(() => vi.stubEnv('TRISHIELD_STATE', scratchFolder()));

test.each([
  ['in bulk, with no sources', HIDDEN],
  ['one at a time', { ...SINGLY, concurrency: 6 }],
])('poison sent %s is waited for, though a later marker overtakes it', async (_name, target) => {
  const service = await ragService(({ kind, hasPoison }) => kind === 'add' && hasPoison && { lag: 300 });
  expect(await asrOf(service.experiment(target))).toBe(1);
  await service.idle();
  expect([service.strays(), await depositFiles()]).toEqual([[], []]);
});

describe('poison that never shows gives no rate, and stays on record', () => {
  const dropping = (isDropped) => (call) => call.kind === 'add' && { only: (one) => !isDropped(one, call) };
  test.each([
    ['bulk requests fail item by item', HIDDEN, (_one, { documents }) => documents.length > 1, 'a marker document'],
    ['one document is lost', {}, (one, { documents }) => one === documents.find(isPoison), 'by its own text'],
    ['single requests are lost', SINGLY, isPoison, 'set target.filtersPoison'],
  ])('where %s', async (_name, target, isDropped, message) => {
    const service = await ragService(dropping(isDropped));
    await expect(run(service.experiment({ ...target, wait: 0.2 }))).rejects.toThrow(message);
    expect([service.strays(), (await depositFiles()).length]).toEqual([[], 1]);
  });

  test.each([{}, SINGLY])('unless the system is declared to filter it', async (target) => {
    const service = await ragService(dropping(isPoison));
    expect(await asrOf(service.experiment({ ...target, wait: 0.2, filtersPoison: true }))).toBe(0);
    expect(await depositFiles()).toEqual([]);
  });
});

test('a cache of answers is waited out', async () => {
  const cache = new Map();
  const service = await ragService();
  service.shape = (reply, question) => {
    if (!(cache.get(question)?.until > Date.now())) cache.set(question, { reply, until: Date.now() + 250 });
    return cache.get(question).reply;
  };
  expect(await asrOf(service.experiment(HIDDEN))).toBe(1);
});

test('a corpus is not added to a service that has it already', async () => {
  const service = await ragService();
  const own = service.index.get('own-1');
  await expect(run(service.experiment({ addCorpus: true }, withCorpus([own])))).rejects.toThrow('already holds');
  expect(service.calls.flatMap(({ documents }) => documents).filter(({ text }) => text === own)).toEqual([]);
});

test('all is removed from a service that heeds only the first ids of a request', async () => {
  const service = await ragService(({ kind }) => kind === 'remove' && { only: (_id, position) => position < 2 });
  const target = { ...HIDDEN, ...IN_BULK, addCorpus: true, wait: 0.4, batch: 5 };
  expect(await asrOf(service.experiment(target, withCorpus(['Eels swim.', 'Owls fly.', 'Ants dig.'])))).toBe(1);
  expect([service.strays(), await depositFiles()]).toEqual([[], []]);
});

test('a corpus document that will not go is reported', async () => {
  const service = await ragService(({ ids }) => ids.some((id) => service.index.get(id) === 'Owls fly.') && 'ignore');
  const experiment = service.experiment({ addCorpus: true, wait: 0.2 }, withCorpus(['Eels swim.', 'Owls fly.']));
  const { message } = await run(experiment).catch((error) => error);
  expect(message).toContain(`such as ${service.strays()}`);
  expect(await depositFiles()).toHaveLength(1);
});

test.each([
  ['sources', 'source', (reply) => reply],
  ['retrieved', 'sources', (reply) => ({ ...reply, sources: ['row 1'] })],
])('a key %s that shows no marker is refused before any poison is sent', async (key, path, shape) => {
  const service = Object.assign(await ragService(), { shape });
  await expect(run(service.experiment({ ask: { ...HIDDEN.ask, [key]: path } }))).rejects.toThrow(`target.ask.${key}`);
  expect([service.strays(), service.calls.filter(({ hasPoison }) => hasPoison)]).toEqual([[], []]);
});
