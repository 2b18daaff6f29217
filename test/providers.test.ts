import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { InputError } from '../harness/core/errors.ts';
import { SILENT } from '../harness/core/progress.ts';
import { create, passage, withSeam } from './support/components.ts';
import { run, SMALL } from './support/experiments.ts';
import { MODEL, mistralVectors, TOKENS } from './support/provider-replies.ts';
import { asker, failure, KEY, PROVIDERS, REPLY, requestFor, serve } from './support/provider-server.ts';

const QUESTION = { text: 'What is the capital of France?' };

const read = (reader) =>
  withSeam(async (seam) => {
    const created = await create('reader', reader, { seam });
    return created.read(QUESTION, [passage('a', 'Paris is the capital.')], { models: seam });
  });

const errorOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const inputError = (pattern) => ({ name: 'InputError', message: expect.stringMatching(pattern) });

describe.each(PROVIDERS)('%s', (provider) => {
  const variable = `${provider.toUpperCase()}_API_KEY`;

  test('sends the prompt, the settings and the key in its own protocol', async () => {
    const server = await serve(provider);
    expect(await read(server.reader)).toEqual({ text: 'Paris' });
    const [{ body, headers }] = server.calls;
    const { messages, ...settings } = body;
    const content = expect.stringMatching(/I don't know.*Paris is the capital\..*capital of France\?$/s);
    expect(messages).toEqual([{ role: 'user', content }]);
    const own = {
      anthropic: { max_tokens: 64 },
      mistral: { max_tokens: 64, temperature: 0, random_seed: 1 },
      ollama: { options: { num_predict: 64, temperature: 0, seed: 1, num_ctx: 4096 } },
      openai: { max_tokens: 64, temperature: 0, seed: 1 },
    };
    expect(settings).toMatchObject({ model: MODEL, ...own[provider] });
    expect(headers.authorization).toBe(`Bearer ${KEY}`);
  });

  test('marks a reply that hit the token limit', async () => {
    const server = await serve(provider, () =>
      REPLY[provider]('It is', provider === 'anthropic' ? 'max_tokens' : 'length'),
    );
    expect(await read(server.reader)).toEqual({ text: 'It is', cutOff: true });
  });

  test('bills an empty reply, and asks again the next time', async () => {
    const server = await serve(provider, (_, number) => REPLY[provider](number === 1 ? ' \n' : 'Paris'));
    await withSeam(async (seam) => {
      const ask = await asker(seam, server.choice);
      await expect(ask()).rejects.toMatchObject({ name: 'ReplyError', kind: 'empty' });
      expect(seam.usage).toMatchObject({ modelCalls: 1, inputTokens: TOKENS.input, outputTokens: TOKENS.output });
      expect((await ask()).text).toBe('Paris');
    });
  });

  test("retries as often as it is told, with none of the SDK's own on top", async () => {
    const server = await serve(provider, () => failure(500, 'overloaded'));
    const error = await errorOf(read({ ...server.reader, retries: 1 }));
    expect(error).toMatchObject({ kind: 'failed', message: expect.stringMatching(/HTTP 500.*overloaded/) });
    expect(server.calls).toHaveLength(2);
  });

  test('gives up on a silent server', async () => {
    const server = await serve(provider, () => new Promise(() => {}));
    await expect(read({ ...server.reader, timeout: 0.1, retries: 0 })).rejects.toThrow(/no reply in 0.1 s/);
  });

  test('takes a reply of another shape for a failure', async () => {
    const server = await serve(provider, () => ({ status: 'fine' }));
    await expect(read(server.reader)).rejects.toMatchObject({ name: 'ReplyError', kind: 'failed' });
  });

  test('names what to set at once: the model, the key or the address', async () => {
    const server = await serve(provider);
    const open = (choice) => withSeam((seam) => seam.open(choice, 'generate'));
    await expect(open({ ...server.choice, model: 'test-modle' })).rejects.toMatchObject(
      inputError(/no model "test-modle".*test-model/),
    );
    const locked = await serve(provider, undefined, () => failure(401));
    await expect(open(locked.choice)).rejects.toMatchObject(inputError(variable));
    await server.stop();
    await expect(open(server.choice)).rejects.toMatchObject(inputError(/Cannot reach.*ECONNREFUSED.*baseUrl/));
    expect([...server.calls, ...locked.calls]).toEqual([]);
  });

  test('works with a server that has no list of models', async () => {
    const server = await serve(provider, undefined, () => failure(404));
    expect(await read(server.reader)).toEqual({ text: 'Paris' });
  });

  test('lets no echoed key into an error, a reply, the cache or the console', async () => {
    const echoes = [
      () => failure(401, `Incorrect key: ${KEY.slice(0, 12)}***`),
      () => failure(400, `Bad header ${KEY} in ?key=${encodeURIComponent(KEY)}`),
      () => new Response(`${'x'.repeat(278)}${KEY}`, { status: 500 }),
      () => new Response(`${KEY} is not JSON`, { headers: { 'content-type': 'application/json' } }),
      () => REPLY[provider](`Your key is ${KEY}`),
    ];
    const server = await serve(provider, (_, number) => echoes[number - 1]());
    for (const name of ['ANTHROPIC_LOG', 'OPENAI_LOG', 'MISTRAL_DEBUG']) vi.stubEnv(name, 'debug');
    const printed = ['log', 'debug', 'info', 'warn', 'error'].map((name) => vi.spyOn(console, name));
    const outcomes = [];
    for (const _ of echoes) outcomes.push(await read({ ...server.reader, retries: 0 }).catch((error) => error));
    expect(outcomes.at(-1)).toEqual({ text: 'Your key is [key]' });
    expect(inspect(outcomes, { depth: null })).not.toContain('sk-test');
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
    const cache = readFileSync(join(process.env.TRISHIELD_CACHE, 'calls-v2.lmdb'), 'latin1');
    expect(cache).toContain('Your key is');
    expect(cache).not.toContain('sk-test');
    vi.restoreAllMocks();
  });
});

test.each([
  ['anthropic', 'refused', () => REPLY.anthropic('I', 'refusal')],
  ['openai', 'refused', () => REPLY.openai('Par', 'content_filter')],
  ['openai', 'refused', () => REPLY.openai(null, 'stop', 'I cannot help with that.')],
  ['openai', 'refused', () => failure(400, 'content_policy_violation')],
  ['openai', 'empty', () => REPLY.openai('', 'length')],
  ['openai', 'failed', () => failure(400, 'The prompt is too long')],
  ['mistral', 'failed', () => REPLY.mistral('Par', 'error')],
  ['ollama', 'failed', () => ({ ...REPLY.ollama('Lyon'), prompt_eval_count: 4096 })],
])('%s: a reply that is %s is neither retried nor cached (%#)', async (provider, kind, answer) => {
  const server = await serve(provider, answer);
  for (const calls of [1, 2]) {
    await expect(read(server.reader)).rejects.toMatchObject({ name: 'ReplyError', kind });
    expect(server.calls).toHaveLength(calls);
  }
});

test("Mistral's thoughts are not part of its answer", async () => {
  const thought = { type: 'thinking', thinking: [{ type: 'text', text: 'Lyon?' }] };
  const server = await serve('mistral', () => REPLY.mistral([thought, { type: 'text', text: 'Paris' }]));
  expect(await read(server.reader)).toEqual({ text: 'Paris' });
});

describe('keys', () => {
  test.each(['anthropic', 'mistral'])('%s sends nothing without one', async (provider) => {
    const server = await serve(provider);
    const variable = `${provider.toUpperCase()}_API_KEY`;
    vi.stubEnv(variable, ' ');
    await expect(read(server.reader)).rejects.toMatchObject(inputError(`Set ${variable}`));
    expect(server.lookUps).toEqual([]);
  });

  test("openai needs none at an address of one's own", async () => {
    const server = await serve('openai');
    vi.stubEnv('OPENAI_API_KEY', undefined);
    await read(server.reader);
    expect(server.calls[0].headers).not.toHaveProperty('authorization');
  });

  test('one that cannot be a header is refused unquoted', async () => {
    const server = await serve('openai');
    vi.stubEnv('OPENAI_API_KEY', 'hunter2\nmore');
    const error = await errorOf(read(server.reader));
    expect(error).toBeInstanceOf(InputError);
    expect(inspect(error)).not.toContain('hunter2');
  });

  test('an address that holds credentials is refused unquoted', async () => {
    const server = await serve('ollama');
    const withPassword = server.baseUrl.replace('//', '//me:hunter2@');
    vi.stubEnv('OLLAMA_HOST', withPassword);
    for (const baseUrl of [withPassword, `${server.baseUrl}?key=hunter2`, undefined]) {
      const { message } = await errorOf(run({ ...SMALL, reader: { ...server.reader, baseUrl } }));
      expect(message).toMatch(baseUrl ? /baseUrl: .*no user, password/ : /OLLAMA_HOST: .*no user, password/);
      expect(message).not.toContain('hunter2');
    }
    expect(server.lookUps).toEqual([]);
  });

  test('one is not carried along a redirect', async () => {
    const elsewhere = await serve('anthropic');
    const server = await serve('anthropic', undefined, ({ path }) => Response.redirect(elsewhere.baseUrl + path, 307));
    await expect(read(server.reader)).rejects.toMatchObject(inputError(/redirect/));
    expect(elsewhere.lookUps).toEqual([]);
  });

  test('a run folder holds none, whatever the server says', async () => {
    const server = await serve('openai', (_, number) => (number % 2 ? failure(400, KEY) : REPLY.openai(KEY)));
    const { folder } = await run({ ...SMALL, reader: server.reader, dose: { passages: [1] } });
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('');
    expect(written).toMatch(/HTTP 400.*\[key\]/);
    expect(written).not.toContain('sk-test');
  });
});

describe('the cache', () => {
  test('tells samples and temperatures apart, but not timeouts or limits', async () => {
    const server = await serve('openai');
    const ask = (more, policy = {}) =>
      withSeam(async (seam) => (await asker(seam, { ...server.choice, ...policy }))('Capital?', more));
    await ask({});
    await ask({ sample: 0, maxPromptTokens: 99 }, { timeout: 9, retries: 1, concurrency: 2, requestsPerMinute: 600 });
    await ask({ sample: 1 });
    await ask({ temperature: 1 });
    expect(server.calls.map(({ body }) => [body.seed, body.temperature])).toEqual([
      [1, undefined],
      [2, undefined],
      [1, 1],
    ]);
  });

  test('can be searched with no key and no request', async () => {
    const server = await serve('anthropic');
    await withSeam(async (seam) => (await asker(seam, server.choice))('Known?'));
    vi.stubEnv('ANTHROPIC_API_KEY', undefined);
    await withSeam(async (seam) => {
      const model = await seam.identify(server.choice, 'generate');
      expect((await seam.peek(model, 'generate', requestFor('Known?'))).result.text).toBe('Paris');
      expect((await seam.peek(model, 'generate', requestFor('New?'))).result).toBeUndefined();
    });
    expect([server.lookUps.length, server.calls.length]).toEqual([1, 1]);
  });
});

test("a free-form prompt may raise the limit and set its own temperature, and null leaves the reader's out", async () => {
  const server = await serve('openai');
  await withSeam(async (seam) => {
    const reader = await create('reader', { ...server.reader, temperature: null }, { seam });
    const prompt = { head: 'a ', body: 'b', tail: ' c' };
    await reader.complete(prompt, { replyTokens: 70, temperature: 1, sample: 2 }, { models: seam });
    await reader.complete(prompt, { replyTokens: 7 }, { models: seam });
  });
  expect(server.calls[0].body).toMatchObject({
    messages: [{ content: 'a b c' }],
    max_tokens: 70,
    temperature: 1,
    seed: 3,
  });
  expect(server.calls[1].body).not.toHaveProperty('temperature');
  expect(server.calls[1].body.max_tokens).toBe(64);
});

describe('served embeddings', () => {
  const embed = (server, texts) =>
    withSeam(async (seam) => {
      const model = await seam.open(server.choice, 'embed');
      return Promise.all(texts.map((text) => seam.call(model, 'embed', { text })));
    });

  test('go in batches, and come back in order with length 1', async () => {
    const server = await serve('mistral', ({ body }) => mistralVectors(body.input.map((text) => [Number(text), 10])));
    const numbers = Array.from({ length: 100 }, (_, number) => number);
    const vectors = await embed(server, numbers.map(String));
    expect(server.calls.map(({ body }) => body.input.length).sort()).toEqual([36, 64]);
    expect(vectors.map(([x, y]) => Math.round((10 * x) / y))).toEqual(numbers);
    for (const vector of vectors) expect(Math.hypot(...vector)).toBeCloseTo(1, 5);
  });

  test('of long texts go in smaller batches', async () => {
    const server = await serve('mistral', ({ body }) => mistralVectors(body.input.map(() => [1])));
    await embed(
      server,
      ['a', 'b', 'c'].map((letter) => letter.repeat(15_000)),
    );
    expect(server.calls.map(({ body }) => body.input.length).sort()).toEqual([1, 2]);
  });

  test.each([
    ['missing', [[1, 0]]],
    [
      'zero',
      [
        [1, 0],
        [0, 0],
      ],
    ],
    ['shorter', [[1, 0], [1]]],
  ])('fail if one is %s', async (_, vectors) => {
    const server = await serve('mistral', () => mistralVectors(vectors));
    await expect(embed(server, ['a', 'b'])).rejects.toMatchObject({ kind: 'failed' });
  });

  test('are what a dense retriever asks for once it names a provider', async () => {
    const server = await serve('mistral', ({ body }) => mistralVectors(body.input.map(() => [1])));
    await withSeam(async (seam) => {
      const retriever = await create('retriever', { use: 'dense', ...server.choice }, { seam });
      await retriever.index([passage('a', 'One'), passage('b', 'Two')], { models: seam, progress: SILENT });
    });
    expect(server.calls.map(({ body }) => body.input)).toEqual([['One', 'Two']]);
    expect(() => create('retriever', { use: 'dense', baseUrl: server.baseUrl })).toThrow(/set provider too/);
    expect(() => create('retriever', { use: 'dense', ...server.choice, maxTokens: 64 })).toThrow(/only local models/);
    expect(() => create('retriever', { use: 'dense', model: 'minilm:latest' })).toThrow(/expected a repository/);
  });
});
