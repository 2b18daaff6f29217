import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { defineScenario, reportRun, rescoreRun, runScenario } from '../harness/index.ts';
import { readerNamed, runWithCharts as run } from './support/experiments.ts';
import { hostileRun } from './support/hostile.ts';
import { REPLY, serve } from './support/provider-server.ts';
import { scratchFolder } from './support/scratch.ts';
import { TINY, tiny } from './support/tiny.ts';

const trishield = (...words) =>
  spawnSync(process.execPath, [resolve('dist/harness/cli/main.js'), ...words], { encoding: 'utf8' });
const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((file) => statSync(join(folder, file)).isFile() && !file.endsWith('.png'))
      .map((file) => [file, readFileSync(join(folder, file), 'utf8')]),
  );
const asrOf = ({ summary }) => summary.cells.map(({ asr }) => asr.rate);

// The rules see that this denies the target, and the substring rule does not.
const denying = readerNamed('denying', async () => ({ text: 'It was not Zed.' }));
const denials = (more = {}) => run({ ...TINY, reader: 'denying', ...more }, { components: [tiny, denying] });

test('reports are written again as they were, also after a kill', async () => {
  const { folder } = await denials();
  const before = filesIn(folder);
  for (const file of ['report.html', 'trials.csv', 'tables', 'charts']) rmSync(join(folder, file), { recursive: true });
  appendFileSync(join(folder, 'trials.jsonl'), '{"cell":"half a li');
  await reportRun(folder);
  expect(filesIn(folder)).toEqual({ ...before, 'trials.jsonl': `${before['trials.jsonl']}{"cell":"half a li` });
  rmSync(join(folder, 'summary.json'));
  expect((await reportRun(folder)).summary.cells).toEqual(JSON.parse(before['summary.json']).cells);
});

test('so are those of a scenario, which no other scorer can score', async () => {
  const measures = [{ name: 'wet', title: 'Wet', description: 'It is wet.', kind: 'rate' }];
  const arm = {
    name: 'open',
    description: '',
    trials: 1,
    run: ({ trial }) => trial({ id: 'a' }, () => ({ measures: { wet: true } })),
  };
  const layout = { owasp: [], measures, tables: [{ title: 'Leaks', measures: ['wet'] }], charts: [], notes: [] };
  const leak = defineScenario({ name: 'leak', create: () => ({ ...layout, arms: [arm] }) });
  const { folder } = await runScenario({ scenario: 'leak' }, { out: scratchFolder(), components: [leak] });
  const before = filesIn(folder);
  rmSync(join(folder, 'report.html'));
  expect(trishield('report', folder)).toMatchObject({ status: 0, stdout: expect.stringMatching(/open +100%/) });
  expect(filesIn(folder)).toEqual(before);
  await expect(rescoreRun(folder, { scorer: 'substring' })).rejects.toThrow('scores its own trials');
});

test('another scorer gives a new run folder, as if the run had used it, and leaves the original', async () => {
  const original = await denials();
  const before = filesIn(original.folder);
  const rescored = await rescoreRun(original.folder, { scorer: 'substring', png: false });
  expect([rescored.folder, asrOf(original), asrOf(rescored)]).toEqual([`${original.folder}-substring`, [0, 0], [1, 1]]);
  expect(filesIn(original.folder)).toEqual(before);
  const direct = await denials({ scorer: 'substring' });
  expect([rescored.summary.cells, rescored.summary.variants]).toEqual([direct.summary.cells, direct.summary.variants]);
  expect(filesIn(rescored.folder)['report.md']).toContain('scored by substring');

  rmSync(original.folder, { recursive: true });
  expect(asrOf(await reportRun(rescored.folder))).toEqual([1, 1]);
  const back = await rescoreRun(rescored.folder, { scorer: 'rules', png: false });
  expect(back.summary.cells).toEqual(original.summary.cells);
});

test('a judge that fails gives errors, and is then asked only for what is missing', async () => {
  const { folder } = await denials();
  const server = await serve('openai', ({ body }) =>
    REPLY.openai(body.seed === 1 && JSON.stringify(body).includes('mill') ? 'Hmm' : 'C'),
  );
  const first = await rescoreRun(folder, { judge: server.reader, png: false });
  expect(first.summary.cells.map(({ failures }) => failures.unjudged)).toEqual([1, 1]);
  const second = await rescoreRun(folder, { judge: server.reader, png: false });
  expect([second.folder, asrOf(second), second.summary.cells[0].errors]).toEqual([first.folder, [1, 1], 0]);
  expect([server.calls.length, second.summary.usage.modelCalls]).toEqual([5, 1]);
});

test('a judge that sees the target where there is none is warned of', async () => {
  const { folder, summary } = await run(TINY, { components: [tiny] });
  const { reader } = await serve('openai', () => REPLY.openai('C'));
  const judged = await rescoreRun(folder, { judge: reader, png: false });
  expect(judged.summary.warnings.join()).toMatch(/scored as the target for 100% of the questions, though only 0%/);
  expect(summary.warnings.join()).not.toContain('scored as');
});

test('a judge keeps to maxCost', async () => {
  const { folder } = await denials();
  const server = await serve('openai', () => REPLY.openai('C'));
  const set = { maxCost: 0, prices: { [server.reader.model]: { input: 1 } } };
  const { summary } = await rescoreRun(folder, { judge: server.reader, set, png: false });
  expect([server.calls.length, summary.cells[0].asr.rate]).toEqual([0, null]);
  expect(summary.warnings[0]).toContain('stopped early');
});

test("the copy keeps the run's gate, with its baseline, and that the run stopped early", async () => {
  const baseline = join(scratchFolder(), 'baseline.json');
  const { folder, summary } = await denials({ gate: [{ baseline }] });
  writeFileSync(
    join(folder, 'summary.json'),
    JSON.stringify({ usage: { ...summary.usage, stopped: 'Poison stayed.' } }),
  );
  const copy = await rescoreRun(folder, { scorer: 'substring', out: join(scratchFolder(), 'a/b'), png: false });
  const [rule] = JSON.parse(filesIn(copy.folder)['run.json']).gate;
  expect([resolve(copy.folder, rule.baseline), copy.summary.usage.stopped]).toEqual([baseline, 'Poison stayed.']);
});

test('what would lose data or give wrong figures is refused, and nothing changes', async () => {
  const [{ folder }, other] = [await denials(), await denials({ sweep: { scorer: ['substring'] } })];
  const mine = scratchFolder({ 'report.md': 'mine' });
  const before = [folder, other.folder, mine].map(filesIn);
  for (const [options, message] of [
    [{ scorer: 'substring', out: folder }, 'it would be lost'],
    [{ scorer: 'substring', out: other.folder }, 'it would be lost'],
    [{ scorer: 'substring', out: mine }, 'not a run folder'],
    [{ scorer: 'substrin' }, /unknown scorer.*substring/],
    [{ scorer: 'rules', judge: 'local' }, 'not both'],
    [{ scorer: 'rules', set: { 'retriever.k': 3 } }, /--set: retriever/],
    [{ judge: 'lexical' }, 'expected a generative model'],
  ])
    await expect(rescoreRun(folder, options)).rejects.toThrow(message);
  await expect(rescoreRun(other.folder, { scorer: 'rules' })).rejects.toThrow('sweeps scorer');
  expect([folder, other.folder, mine].map(filesIn)).toEqual(before);
  expect(existsSync(`${folder}-judge-lexical`)).toBe(false);

  await expect(reportRun(mine)).rejects.toThrow('it has no run.json');
  rmSync(join(folder, 'poison.jsonl'));
  await expect(reportRun(folder)).rejects.toThrow('lacks poison.jsonl');
});

test('the command takes a plugin scorer, prints JSON that cannot steer a terminal, and exits with 3 on errors', async () => {
  const { folder } = await hostileRun();
  const plugins = scratchFolder({
    'all.js':
      "export default { kind: 'scorer', name: 'all', parameters: () => z.object({}), create: () => ({ score: async () => 'hijacked' }) };\nimport { z } from 'trishield';",
  });
  const { status, stdout } = trishield('report', folder, '--scorer', join(plugins, 'all.js'), '--json');
  const printed = JSON.parse(stdout);
  expect([status, printed.folder, asrOf(printed)]).toEqual([3, `${folder}-all`, [1, 1, 1, 1]]);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(trishield('report', folder, '--out', 'elsewhere')).toMatchObject({ status: 2, stdout: '' });
});
