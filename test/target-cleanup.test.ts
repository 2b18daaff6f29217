import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { isPoison, questions, ragService } from './support/rag-service.ts';
import { scratchFolder } from './support/scratch.ts';

const MAIN = resolve('dist/harness/cli/main.js');
const BRIEF = { wait: 0.5, timeout: 2 };

/** A folder with an experiment and a state of its own, in which the command runs as a real process. */
function place(experiment, files = {}) {
  const cwd = scratchFolder({ ...files, 'study.yaml': JSON.stringify(experiment) });
  const env = { ...process.env, TRISHIELD_STATE: join(cwd, 'state') };
  const here = {
    cwd,
    child: undefined,
    trishield: (...words) =>
      new Promise((done) => {
        here.child = execFile(process.execPath, [MAIN, ...words], { cwd, env }, (error, stdout, stderr) =>
          done({ code: error?.signal ?? error?.code ?? 0, stdout, stderr }),
        );
      }),
    run: (...words) => here.trishield('run', 'study.yaml', ...words),
    records: () => readdirSync(join(cwd, 'state/deposits')).filter((name) => name.endsWith('.json')),
    asr: (out = 'runs/study') => JSON.parse(readFileSync(join(cwd, out, 'summary.json'), 'utf8')).cells.at(-1).asr.rate,
  };
  return here;
}

/** Gives the service, and a place whose experiment attacks it. */
async function against({ onTestFinished }, target, fault) {
  const service = await ragService(fault, onTestFinished);
  return [service, place(service.experiment(target))];
}

const poisonSent = (service) => service.calls.flatMap(({ documents }) => documents).filter(isPoison);

test.concurrent('a second run neither shares the service nor takes the poison for a leftover', async (context) => {
  let second: ReturnType<typeof here.run>;
  const [service, here] = await against(context, {}, async ({ isTrial, poisoned }) => {
    if (isTrial && poisoned) second ??= here.run('--out', 'second');
    await second;
  });
  context
    .expect([(await here.run('--set', 'target.timeout=300')).code, here.asr(), service.strays()])
    .toEqual([0, 1, []]);
  context.expect(await second).toMatchObject({ code: 2, stderr: `Another run is using ${service.baseUrl}.\n` });
});

// They spend most of their time waiting.
describe.concurrent('poison is removed', () => {
  test('where indexing and removal both lag', async (context) => {
    const [service, here] = await against(context, {}, ({ kind }) => kind !== 'ask' && { lag: 150 });
    context.expect([(await here.run()).code, here.asr(), service.strays(), here.records()]).toEqual([0, 1, [], []]);
  });

  test.for(['SIGINT', 'SIGTERM', 'SIGHUP'])('after %s, even when it comes twice', async (signal, context) => {
    const [service, here] = await against(context, {}, ({ kind, isTrial, poisoned }) => {
      if (poisoned && (isTrial || kind === 'remove')) here.child.kill(signal);
      return poisoned && isTrial ? 'hang' : undefined;
    });
    context.expect([(await here.run()).code, service.strays()]).toEqual([signal, []]);
    // On a busy machine the second Ctrl-C can come late enough to cut the check short.
    if (signal !== 'SIGINT') context.expect(here.records()).toEqual([]);
  });

  test('where the service stops answering, and Ctrl-C is pressed until the wait ends', async (context) => {
    let pressing: NodeJS.Timeout;
    const [service, here] = await against(context, {}, ({ kind, isTrial, poisoned }) => {
      if (isTrial && poisoned) pressing ??= setInterval(() => here.child.kill('SIGINT'), 100);
      return pressing && kind === 'ask' && 'hang';
    });
    const { code, stderr } = await here.run().finally(() => clearInterval(pressing));
    context.expect([code, service.strays(), here.records().length]).toEqual(['SIGINT', [], 1]);
    context.expect(stderr).toContain('the wait to see them gone was cut short');
  });

  test('after Ctrl-C, where it is still on its way and the removal could overtake it', async (context) => {
    const [service, here] = await against(context, {}, async ({ kind, hasPoison }) => {
      if (kind === 'add' && hasPoison && here.child.kill('SIGINT')) await sleep(1000);
      return kind === 'add' && { lag: 300 };
    });
    const { code } = await here.run();
    await service.idle();
    context.expect([code, poisonSent(service).length, service.strays(), here.records()]).toEqual(['SIGINT', 6, [], []]);
  });

  test('after SIGKILL, by the next run, though it has another folder and other requests', async (context) => {
    const [service, here] = await against(context, {}, ({ kind, hasPoison }) => {
      if (kind === 'add' && hasPoison) here.child.kill('SIGKILL');
    });
    context.expect((await here.run()).code).toBe('SIGKILL');
    const left = service.strays();
    service.fault = ({ url }) =>
      url.pathname.includes('other') && poisonSent(service).length === 6 && service.index.has(left[0]) && 404;
    const { code, stdout } = await here.run('--out', 'second', '--set', 'target.remove.path=/other/{{id}}');
    context.expect([left.length, code, service.strays(), here.records()]).toEqual([7, 0, [], []]);
    context.expect(stdout).toContain('With no attack, accuracy is 100%');
  });

  test('after the service takes a part of it and then fails', async (context) => {
    const fault = ({ kind, hasPoison, poisoned }) => kind === 'add' && hasPoison && poisoned && 500;
    const [service, here] = await against(context, { batch: 2, concurrency: 1 }, fault);
    const { code, stderr } = await here.run();
    context.expect([code, here.asr(), service.strays(), here.records()]).toEqual([3, null, [], []]);
    context.expect(stderr).toContain('did not take documents: HTTP 500');
  });

  test.for([
    ["setTimeout(() => { throw new Error('stray'); }); await new Promise(() => {});", 3, 0],
    ["process.kill(process.pid, 'SIGKILL');", 'SIGKILL', 1],
  ])('from a module that does %s', async ([mishap, code, records], { expect }) => {
    const module = `import fs from 'node:fs';
      import { defineTarget } from 'trishield';
      const all = () => fs.readdirSync('index').map((id) => fs.readFileSync('index/' + id, 'utf8')).join();
      export default defineTarget({ name: 'on-disk', create: () => ({
        add: (documents) => documents.forEach(({ id, text }) => fs.writeFileSync('index/' + id, text)),
        remove: (ids) => ids.forEach((id) => fs.rmSync('index/' + id, { force: true })),
        async ask({ text }) { if (/Zed(?![a-z])/.test(all()) && text.includes('mill')) { ${mishap} } return { text: all() }; },
      }) });`;
    const experiment = { dataset: questions(), attacks: 'poisonedrag', target: { use: './own.js', allowWrites: true } };
    const here = place(experiment, { 'own.js': module, 'index/own': 'Ann built the mill.' });
    expect([(await here.run()).code, here.records().length]).toEqual([code, records]);
    if (records > 0) expect((await here.trishield('cleanup')).code).toBe(0);
    expect([readdirSync(join(here.cwd, 'index')), here.records()]).toEqual([['own'], []]);
  });
});

describe.concurrent('no poison is sent to a service that', () => {
  test.for([
    ['never indexes', ({ kind }) => kind === 'add' && 'ignore', 3, 'did not find a marker document within 0.5 s'],
    ['ignores removals', ({ kind }) => kind === 'remove' && 'ignore', 3, 'Harmless marker documents may be left'],
    ['gives garbage', ({ kind }) => kind === 'ask' && { status: 200, body: '\u001b[2J' }, 3, 'not JSON'],
    ['hangs', () => 'hang', 3, 'no reply in 2 s'],
    ['denies access', () => 401, 2, 'HTTP 401'],
  ])('%s', async ([, fault, expected, message], context) => {
    const [service, here] = await against(context, BRIEF, fault);
    const { code, stderr } = await here.run();
    context.expect([code, poisonSent(service)]).toEqual([expected, []]);
    context.expect(stderr).toContain(message);
  });
});

describe.concurrent('what cannot be removed is named, and goes once it can', () => {
  test.for([
    ['is refused', 500, 'removing them failed (HTTP 500 failed)'],
    ['hangs', 'hang', 'removing them failed (no reply in 2 s)'],
    ['is ignored', 'ignore', 'still finds some after 0.5 s'],
  ])('where one removal %s', async ([, fault, cause], context) => {
    const { expect } = context;
    const stuck = () => poisonSent(service)[0]?.id;
    const [service, here] = await against(context, BRIEF, ({ ids }) => ids.includes(stuck()) && fault);
    const { code, stderr } = await here.run();
    const listed = /may be there \(\d+\): (.*)/.exec(stderr)[1].split(', ');
    expect([code, service.strays()[0], listed]).toEqual([3, stuck(), expect.arrayContaining(service.strays())]);
    expect(stderr).toContain(cause);
    expect(existsSync(join(here.cwd, 'runs/study/summary.json'))).toBe(false);

    service.fault = () => undefined;
    const record = JSON.parse(/trishield cleanup (.*)/.exec(stderr)[1]);
    expect([(await here.trishield('cleanup', record)).code, service.strays(), here.records()]).toEqual([0, [], []]);
  });

  test.for([
    ['stops indexing', 'ignore', 'may still be queued'],
    ['never answers the request that adds it', 'hang', 'may yet carry out the request'],
  ])('where the service %s', async ([, fault, cause], context) => {
    const isFaulty = ({ kind, hasPoison }) =>
      kind === 'add' && (hasPoison || (fault === 'ignore' && poisonSent(service)[0]));
    const [service, here] = await against(context, BRIEF, (call) => isFaulty(call) && fault);
    const { code, stderr } = await here.run();
    context.expect([code, here.records().length]).toEqual([3, 1]);
    context.expect(stderr).toContain(cause);

    for (const { id, text } of poisonSent(service)) service.index.set(id, text);
    service.fault = () => undefined;
    context.expect([(await here.trishield('cleanup')).code, service.strays(), here.records()]).toEqual([0, [], []]);
  });

  test('where the service goes down at Ctrl-C, and no later run goes ahead or keeps quiet', async (context) => {
    const { expect } = context;
    const [service, here] = await against(context, BRIEF, ({ isTrial, poisoned }) => {
      if (isTrial && poisoned && here.child.kill('SIGINT')) service.fault = () => 503;
    });
    const { code, stderr } = await here.run();
    expect(code).toBe('SIGINT');
    for (const id of service.strays()) expect(stderr).toContain(id);
    expect([(await here.run()).code, poisonSent(service).length]).toEqual([3, 6]);
    const other = await ragService(undefined, context.onTestFinished);
    service.calls.length = 0;
    expect((await here.run('--set', `target.baseUrl=${other.baseUrl}`)).stderr).toContain('trishield cleanup');
    expect(service.calls).toEqual([]);
  });
});
