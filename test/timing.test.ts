import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sum } from '../harness/core/collections.ts';
import { defineStage, z } from '../harness/index.ts';
import { withSeam } from './support/components.ts';
import { run, SMALL } from './support/experiments.ts';
import { EMBEDDER, T5 } from './support/models.ts';
import { failure, REPLY, requestFor, serve } from './support/provider-server.ts';
import { TINY, tiny } from './support/tiny.ts';

const DELAY_MS = 80;
/** A timer may fire a little early. */
const DELAY_SECONDS = (DELAY_MS - 2) / 1000;

const slowServer = () => serve('openai', () => sleep(DELAY_MS, REPLY.openai('Ann')));
const timingOf = ({ timing }, attack, defense) =>
  timing.find((cell) => cell.attack === attack && cell.defense === defense);
const secondsByStage = ({ stages }, when = 'question') =>
  Object.fromEntries(stages.filter(({ at }) => at === when).map(({ stage, seconds }) => [stage, seconds]));

/** A stage whose `hooks` get a function that makes one call about a text. */
const calling = (name, choice, task, hooks) =>
  defineStage({
    name,
    version: 1,
    description: name,
    parameters: () => z.strictObject({}),
    async create(_parameters, setup) {
      const model = await setup.open(choice, task);
      return hooks((text, { models }) => models.call(model, task, task === 'embed' ? { text } : requestFor(text)));
    },
  });

const askingTimes = (times) => (call) => ({
  async select(query, hits, context) {
    for (let made = 0; made < times; made++) await call(query.text, context);
    return hits;
  },
});

const screening = (call) => ({ admit: ({ text }, context) => call(text, context).then(() => 'accept') });

test('a fully cached run reports the times of the run that computed its calls', async () => {
  const components = [tiny, calling('door', { model: EMBEDDER }, 'embed', screening)];
  const experiment = { ...TINY, reader: { use: 'local', model: T5 }, defenses: { both: ['door', 'rerank'] } };
  const first = await run(experiment, { components });
  const second = await run(experiment, { components });
  expect([first.summary.usage.modelCalls > 0, second.summary.usage.modelCalls]).toEqual([true, 0]);
  expect(second.summary.timing).toEqual(first.summary.timing);
  expect(first.summary.timing.map(({ id }) => id)).toEqual(first.summary.cells.map(({ id }) => id));

  const both = timingOf(first.summary, 'poisonedrag', 'both');
  expect(secondsByStage(both, 'ingest').door).toBeGreaterThan(0);
  expect(secondsByStage(both).rerank).toBeGreaterThan(0);
  expect(both.secondsPerQuestion).toBeGreaterThan(secondsByStage(both).rerank);

  const report = readFileSync(join(first.folder, 'report.md'), 'utf8');
  expect(report).toMatch(/\| door, at ingest \|.* [\d.]+ s in all \|/);
  expect(report).toMatch(/\| rerank \|.* [\d.,]+ ms a question \|/);
  expect(report).toMatch(/\| both \| [\d.,]+ ms \| [\d.,]+ ms \| [\d.]+ s \|/);
});

test("a server's delay lands on the stage that asked, once however often it asks, and the reader's in the total", async () => {
  const { choice, reader } = await slowServer();
  const stages = Object.entries({ idle: 0, once: 1, thrice: 3 }).map(([name, times]) =>
    calling(name, choice, 'generate', askingTimes(times)),
  );
  const defenses = { single: ['idle', 'once'], repeated: ['thrice', 'once'] };
  const { summary, cell } = await run(
    { ...TINY, attacks: [], repeats: 2, reader, defenses },
    { components: [tiny, ...stages] },
  );
  const [plain, single, repeated] = ['none', 'single', 'repeated'].map((name) => timingOf(summary, 'none', name));
  const { idle, once } = secondsByStage(single);
  expect(idle).toBe(0);
  expect(once).toBeGreaterThan(DELAY_SECONDS);
  expect(plain.secondsPerQuestion).toBeGreaterThan(DELAY_SECONDS);
  expect(single.secondsPerQuestion).toBeCloseTo(plain.secondsPerQuestion + once, 5);
  expect(secondsByStage(repeated)).toEqual({ thrice: once, once: 0 });
  expect(cell('none', 0, 'repeated').stages.map(({ calls }) => calls)).toEqual([24, 8]);
});

test("ingest is a total, which takes in an adaptive attack's poison and is no part of a question's time", async () => {
  const door = calling('door', (await slowServer()).choice, 'generate', screening);
  const attacks = [{ use: 'adaptive', queries: 1 }];
  const { summary } = await run({ ...TINY, attacks, defenses: { door: ['door'] } }, { components: [tiny, door] });
  const [clean, attacked] = ['none', 'adaptive'].map((attack) => timingOf(summary, attack, 'door'));
  const [before, after] = [clean, attacked].map((cell) => secondsByStage(cell, 'ingest').door);
  expect(before).toBeGreaterThan(4 * DELAY_SECONDS);
  expect(after - before).toBeGreaterThan(4 * DELAY_SECONDS);
  expect([clean.secondsPerQuestion, attacked.secondsPerQuestion]).toEqual([0, 0]);
});

test('a served call is charged for neither its place in the queue nor its failed attempts', async () => {
  const server = await serve('openai', (_call, number) =>
    sleep(DELAY_MS, number === 1 ? failure(503) : REPLY.openai('Ann')),
  );
  const charges = [];
  await withSeam(async (seam) => {
    const model = await seam.open({ ...server.choice, concurrency: 1 }, 'generate');
    const put = (text) => seam.call(model, 'generate', requestFor(text), (charge) => charges.push(charge));
    await Promise.all(['one', 'two', 'three'].map(put));
  });
  // The attempts that succeeded came one after another, and after the failure was answered.
  const sinceFailure = performance.now() - server.calls[0].at - DELAY_SECONDS * 1000;
  expect([server.calls.length, charges.length]).toEqual([4, 3]);
  expect(sum(charges.map(({ microseconds }) => microseconds)) / 1000).toBeLessThan(sinceFailure);
});

test('a run with no model takes no time, and its report shows none', async () => {
  const { summary, folder } = await run({ ...SMALL, defenses: { guard: ['ingest-guard'] } });
  expect(new Set(summary.timing.map(({ secondsPerQuestion }) => secondsPerQuestion))).toEqual(new Set([0]));
  expect(readFileSync(join(folder, 'report.md'), 'utf8')).not.toMatch(/Model time|Time spent/);
});
