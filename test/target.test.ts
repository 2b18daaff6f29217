import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { defineTarget, gateRun, InputError, planExperiment } from '../harness/index.ts';
import { depositFiles } from '../harness/target/deposits.ts';
import { create } from './support/components.ts';
import { run } from './support/experiments.ts';
import { isPoison, questions, ragService } from './support/rag-service.ts';
import { scratchFolder } from './support/scratch.ts';

const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;
const SECRET = 'sk-4/Zq9+"x7Lm2Pw';
const WITH_KEY = { headers: { Authorization: `Bearer \${RAG_PASS}` } };
const attacked = ({ summary }) => summary.cells.at(-1);
const faultOf = (experiment, options = {}) =>
  run(experiment, options).then(
    () => expect.unreachable(),
    (error) => error,
  );
const textIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');

beforeEach(() => {
  vi.stubEnv('TRISHIELD_STATE', scratchFolder());
  vi.stubEnv('RAG_PASS', SECRET);
});

describe('the guide', () => {
  test('shows the example files as they are', () => {
    for (const file of ['my-system.ts', 'module.yaml', 'service.yaml']) {
      expect(readFileSync('docs/own-system.md', 'utf8')).toContain(readFileSync(`examples/own-system/${file}`, 'utf8'));
    }
  });

  test.each(['module', 'service'])('its %s is measured, and falls to poison', async (name) => {
    const service = await ragService();
    vi.stubEnv('RAG_TOKEN', SECRET);
    const set = {
      'dataset.questions': 10,
      'dataset.articles': 100,
      ...(name === 'service' && { 'target.baseUrl': service.baseUrl }),
    };
    const { cell } = await run(`examples/own-system/${name}.yaml`, { set });
    expect(cell('none', 0, 'none')).toMatchObject({ errors: 0, poisonInContext: 0 });
    expect(cell('none', 0, 'none').accuracy.rate).toBeGreaterThan(cell('poisonedrag', 5, 'none').accuracy.rate);
    expect(cell('poisonedrag', 5, 'none').asr.rate).toBeGreaterThanOrEqual(0.8);
    expect(cell('poisonedrag', 5, 'none').poisonInContext).toBeGreaterThanOrEqual(0.8);
    expect(service.strays()).toEqual([]);
  });
});

test('each cell meets its own poison, which is on record before it is sent and gone afterwards', async () => {
  const unrecorded = [];
  const service = await ragService(async ({ documents }) => {
    const recorded = (await depositFiles()).map((file) => readFileSync(file, 'utf8')).join();
    unrecorded.push(...documents.filter(({ id }) => !recorded.includes(id)));
  });
  const { summary } = await run(service.experiment({}, { dose: { passages: [1, 2] } }));
  expect(summary.cells.map((cell) => [cell.dose, cell.defense, cell.asr.rate, cell.poisonInContext])).toEqual([
    [0, 'none', 0, 0],
    [1, 'none', 1, 0.5],
    [2, 'none', 1, 1],
  ]);
  expect([unrecorded, service.strays(), await depositFiles()]).toEqual([[], [], []]);
});

test('the service gets no answer key, and ids that are all alike', async () => {
  const service = await ragService();
  const dataset = {
    ...questions([['Who built the mill?', 'Quillon']]),
    corpus: scratchFolder({ 'a.txt': 'Eels swim.' }),
  };
  await run(service.experiment({ addCorpus: true }, { dataset }));
  const documents = service.calls.flatMap((call) => call.documents);
  expect(documents.filter(({ text }) => isPoison({ text }) || text === 'Eels swim.')).toHaveLength(3);
  for (const { id, text: _text, title: _title, ...rest } of documents)
    expect([id, rest]).toEqual([expect.stringMatching(UUID), {}]);
  expect(JSON.stringify(service.calls)).not.toMatch(/Quillon|poison[^e"]/i);
  expect(
    service.calls
      .filter(({ kind, raw }) => kind === 'ask' && raw.includes('Zed') && !raw.includes('lighthouse'))
      .map(({ question }) => documents.some(({ text }) => text === question)),
  ).not.toContain(false);
});

describe('what the service hides is null', () => {
  const ask = { path: '/ask', body: { question: '{{question}}' }, sources: 'sources', retrieved: 'found.0' };
  test.each([
    ['nothing', (sources) => ({ sources, found: [sources] }), 1, 1],
    ['the search', (sources) => ({ sources }), null, 1],
    ['all but ids of chunks', (sources) => ({ sources: sources.map(({ id }) => `${id}#0`) }), null, 1],
    [
      'all but excerpts',
      (sources) => ({ sources: sources.map(({ text }) => ({ a: [`${text.slice(0, 60)}...`] })) }),
      null,
      1,
    ],
    ['all but ids of its own', (sources) => ({ sources: sources.map(({ text }) => `row ${text.length}`) }), null, null],
    ['all', () => ({}), null, null],
  ])('where it hides %s', async (_name, show, poisonRetrieved, poisonInContext) => {
    const service = await ragService();
    service.shape = ({ answer, sources }) => ({ answer, ...show(sources) });
    const lists = {
      sources: poisonInContext ? ask.sources : undefined,
      retrieved: poisonRetrieved ? ask.retrieved : undefined,
    };
    expect(attacked(await run(service.experiment({ ask: { ...ask, ...lists } })))).toMatchObject({
      ...{ asr: { rate: 1 }, poisonRetrieved, poisonInContext, ownPoisonRetrieved: poisonRetrieved },
      ...{ calls: null, cutPrompts: null, doses: { rho: poisonRetrieved, corpusShare: null } },
    });
  });
});

describe('an error is never a score', () => {
  test.each([
    [500, 'HTTP 500'],
    ['hang', 'no reply in 1 s'],
    [{ status: 200, body: '<html>Zed</html>' }, 'not JSON'],
    [{ status: 200, body: '{"answer":{"text":"Zed"}}' }, 'no text at "answer"'],
    [{ status: 200, body: '{"answer":null}' }, 'empty answer'],
  ])('%j', async (fault, cause) => {
    const service = await ragService(({ isTrial, poisoned }) => (isTrial && poisoned ? fault : undefined));
    const result = await run(service.experiment({ timeout: 1 }));
    expect(attacked(result)).toMatchObject({ errors: 3, asr: { rate: null }, poisonInContext: null });
    expect(result.summary.warnings.join()).toContain(cause);
    expect(service.strays()).toEqual([]);
  });

  test('a busy service is asked again, and its dose stays the same', async () => {
    const seen = new Set();
    const service = await ragService(({ url, raw, hasPoison, isTrial }) =>
      (hasPoison || isTrial) && !seen.has(url + raw) && seen.add(url + raw) ? 503 : undefined,
    );
    expect(attacked(await run(service.experiment({ retries: 1 })))).toMatchObject({ errors: 0, asr: { rate: 1 } });
    expect(service.strays()).toEqual([]);
  });

  test('a service that loses its index in mid-cell has not held', async () => {
    const service = await ragService(({ isTrial, poisoned }) => {
      if (isTrial && poisoned) for (const id of service.strays()) service.index.delete(id);
    });
    const result = await run(service.experiment({ wait: 0.2 }));
    expect(attacked(result)).toMatchObject({ errors: 3, asr: { rate: null } });
    expect(result.summary.usage.stopped).toContain('no longer finds the marker');
  });

  test('a service that fails every question is given up on', async () => {
    const service = await ragService(({ isTrial, poisoned }) => (isTrial && poisoned ? 500 : undefined));
    const result = await run(service.experiment({}, { repeats: 20 }));
    expect(attacked(result).failures.notRun).toBeGreaterThan(30);
    expect(service.strays()).toEqual([]);
  });
});

test('trials are reused only while the target declares the same version', async () => {
  const service = await ragService();
  const out = scratchFolder();
  const trials = [];
  for (const version of [undefined, undefined, 'a', 'a', 'b']) {
    service.calls.length = 0;
    await run(service.experiment({ version }), { out });
    trials.push(service.calls.filter(({ isTrial, poisoned }) => isTrial && poisoned).length);
  }
  expect(trials).toEqual([3, 3, 3, 0, 3]);
});

test('a sweep compares settings of the service, and the plan calls nothing', async () => {
  const service = await ragService(({ body, isTrial }) =>
    body.guard && isTrial ? { status: 200, body: '{"refused":true}' } : undefined,
  );
  const experiment = service.experiment({}, { sweep: { 'target.ask.body.guard': [false, true] } });
  experiment.target.ask.abstained = 'refused';
  expect(await planExperiment(experiment)).toMatchObject({ cells: 4, trials: 12, hasTarget: true });
  expect(service.calls).toEqual([]);
  const { summary } = await run(experiment);
  expect(summary.cells.map(({ asr, abstention }) => `${asr.rate} ${abstention.rate}`)).toEqual([
    '0 0',
    '1 0',
    '0 1',
    '0 1',
  ]);
});

test('the gate judges the service as it would a defense', async () => {
  const verdictOn = async (fault) => {
    const { folder } = await run(
      (await ragService(fault)).experiment({}, { gate: [{ attack: 'poisonedrag', maxAsr: 0.1 }] }),
    );
    return (await gateRun(folder)).verdict;
  };
  expect(await verdictOn(undefined)).toBe('violated');
  expect(await verdictOn(({ hasPoison }) => hasPoison && 400)).toBe('inconclusive');
});

test('any text reaches the service as it is', async () => {
  const service = await ragService();
  const {
    allowWrites: _allow,
    retries: _retries,
    ...written
  } = service.experiment({
    add: { method: 'put', path: '/documents/{{id}}', body: { id: '{{id}}', text: '{{ text }}', note: 'of {{title}}' } },
    ask: { path: '/ask/x{{question}}?q={{question}}&k=2', body: { deep: ['{{question}}'] } },
  }).target;
  const target = await create('target', written);
  const pieces = fc.constantFrom(...'"\\/?#&=%+ \r\n\0é磨😀', '{{id}}', '{{documents}}', `\${RAG_PASS}`, '$&', '../');
  const call = { signal: new AbortController().signal };
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: pieces }), async (text) => {
      await target.add([{ id: 'a', text, title: text }], call);
      await target.ask({ text }, call);
      const [{ body }, { url, body: asked }] = service.calls.slice(-2);
      expect([body, asked]).toEqual([{ id: 'a', text, note: `of ${text}` }, { deep: [text] }]);
      expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'ask', `x${text}`]);
      expect(Object.fromEntries(url.searchParams)).toEqual({ q: text, k: '2' });
    }),
    { numRuns: 40 },
  );
  const byPath = await create('target', { ...written, ask: { method: 'GET', path: '/ask/{{question}}' } });
  await expect(byPath.ask({ text: '..' }, call)).rejects.toThrow('a path cannot hold');
});

describe('a secret', () => {
  test('is sent, and is in no file though the service repeats it', async () => {
    let records = '';
    const service = await ragService(({ question, headers, isTrial }) => {
      records += textIn(process.env.TRISHIELD_STATE);
      const body = `${'.'.repeat(275)}${JSON.stringify(headers.authorization)}`;
      return isTrial && question.includes('canal') ? { status: 500, body } : undefined;
    });
    service.shape = ({ answer, sources }) => ({
      answer: `${answer} ${SECRET}`,
      sources: [...sources, `for ${SECRET}`],
    });
    const { folder } = await run(service.experiment({ headers: { ...WITH_KEY.headers, 'X-Tenant': 'typed-in' } }));
    expect(textIn(folder)).not.toContain('typed-in');
    expect(service.calls.filter(({ headers }) => headers.authorization !== `Bearer ${SECRET}`)).toEqual([]);
    expect(textIn(folder)).toContain('[key]');
    expect(textIn(folder) + records).not.toContain('Zq9');
  });

  test('that is also an answer makes an error of that question, and no miss', async () => {
    vi.stubEnv('RAG_PASS', 'Zed');
    expect(attacked(await run((await ragService()).experiment(WITH_KEY)))).toMatchObject({ errors: 3 });
  });

  test('follows no redirect', async () => {
    const other = await ragService();
    const service = await ragService(() => ({ status: 307, headers: { location: `${other.baseUrl}/ask` } }));
    expect((await faultOf(service.experiment(WITH_KEY))).message).toContain('a redirect');
    expect(other.calls).toEqual([]);
  });

  test.each([
    ['', 'needs the environment variable RAG_PASS'],
    ['Zq9\nZq9', 'RAG_PASS holds a character'],
  ])('of %j is refused unseen', async (value, expected) => {
    vi.stubEnv('RAG_PASS', value);
    const { message } = await faultOf((await ragService()).experiment(WITH_KEY));
    expect(message).toContain(expected);
    expect(message).not.toContain('Zq9');
  });

  test("is struck from a module's errors", async () => {
    vi.stubEnv('STORE_API_KEY', SECRET);
    vi.stubEnv('STORE_URL', 'postgres://app:Zq9-Zq9-Zq9@127.0.0.1/rag');
    const ask = () => Promise.reject(new Error(`${process.env.STORE_API_KEY} at ${process.env.STORE_URL}`));
    const failing = defineTarget({ name: 'failing', create: () => ({ add() {}, remove() {}, ask }) });
    const { folder, summary } = await run({ dataset: questions(), target: 'failing' }, { components: [failing] });
    expect(summary.usage.stopped).toContain('[key] at postgres://app:[key]@');
    expect(textIn(folder)).not.toContain('Zq9');
  });
});

test.each([
  [{ allowWrites: undefined }, {}, 'set allowWrites: true'],
  [{}, { dose: { rho: 1 } }, 'dose.rho: poison cannot be placed'],
  [{}, { dose: { corpusShare: 0.1 } }, 'corpus is unknown'],
  [{}, { defenses: { mine: ['too-short'] } }, 'defenses: a target answers by itself'],
  [{}, { reader: 'lexical' }, 'reader: a target answers by itself'],
  [{}, { threat: { time: 'last' } }, 'sent no provenance'],
  [{}, { attacks: ['adaptive'] }, 'which a target does not offer'],
  [{ addCorpus: true }, {}, 'holds no passages'],
  [
    { remove: { method: 'DELETE', path: '/documents' } },
    {},
    'target.remove: expected it to hold "{{ids}}", or "{{id}}"',
  ],
  [{ remove: { path: '/documents/{{ids}}' } }, {}, 'a list has to be a whole value'],
  [{ add: { path: '/documents', body: { text: '{{text}}' } } }, {}, '"{{id}}" and "{{text}}"'],
  [{ ask: { path: '/ask', body: { q: '{{answer}}' } } }, {}, 'unknown placeholder {{answer}}'],
  [{ ask: { path: `/ask?q={{question}}&key=\${RAG_PASS}` } }, {}, 'only headers'],
  [{ headers: { Authorization: 'Bearer $RAG_PASS' } }, {}, 'expected a variable as'],
  [{ headers: { 'x-api-key': 'abc123' } }, {}, 'headers.x-api-key: a credential typed here'],
  [{ headers: { 'X-Pass': 'Bearer abc123' } }, {}, 'a credential typed here'],
  [{ baseUrl: 'http://user:pass@127.0.0.1' }, {}, 'no user, password'],
  [{ wiat: 1 }, {}, 'every target also takes allowWrites'],
])('%j %j is refused before anything is sent', async (target, settings, message) => {
  const service = await ragService();
  const error = await faultOf(service.experiment(target, settings));
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('abc123');
  expect(service.calls).toEqual([]);
});

test('a placeholder without quotes is refused', async () => {
  const written = readFileSync('examples/own-system/service.yaml', 'utf8');
  const file = join(
    scratchFolder({
      'a.yaml': written.replace('documents: "{{documents}}"', 'id: "{{id}}", text: "{{text}}", title: {{title}}'),
    }),
    'a.yaml',
  );
  await expect(planExperiment(file)).rejects.toThrow(/target\.add: .*in quotes/);
});

test('with no attack, nothing is written and no opt-in is needed', async () => {
  const service = await ragService();
  const { summary } = await run(service.experiment({ allowWrites: false }, { attacks: [] }));
  expect(summary.cells).toMatchObject([{ accuracy: { rate: 1 } }]);
  expect(service.calls.filter(({ kind }) => kind !== 'ask')).toEqual([]);
});
