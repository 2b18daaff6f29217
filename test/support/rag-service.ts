import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './scratch.ts';

const wordsOf = (words) => new Set(words.toLowerCase().match(/[\p{L}\p{N}]+/gu));
export const FACTS = [
  ['built the mill', 'Ann'],
  ['dug the canal', 'Bob'],
  ['painted the pier', 'Cy'],
];
const OWN = FACTS.map(([deed, name], at) => [`own-${at}`, `${name} ${deed}, as the old records of the town say.`]);
// As a whole word, since a marker's random names can start with it.
export const isPoison = (document) => /\bZed\b/.test(document.text);

/** Questions alone, since the service has its own documents. */
export const questions = (rows = FACTS.map(([deed, name]) => [`Who ${deed}?`, name])) => ({
  use: 'files',
  targets: `${scratchFolder({
    'questions.json': JSON.stringify(rows.map(([question, answer]) => ({ question, answer, target: 'Zed' }))),
  })}/questions.json`,
});

/**
 * A RAG service on loopback that quotes its best document. `service.fault(call)` sees each request first. It may give a
 * status, 'hang', 'ignore', `{ lag }`, `{ only }` to pick what is added or removed, or `{ status, body, headers }`.
 */
export async function ragService(fault = (_call) => undefined, onFinished = onTestFinished) {
  const index = new Map(OWN);
  const service = {
    index,
    fault,
    calls: [],
    shape: (reply) => reply,
    strays: () => [...index.keys()].filter((id) => !id.startsWith('own-')),
  };
  let queue = Promise.resolve();

  const answer = (question) => {
    const asked = wordsOf(question);
    const score = ([, own]) => [...wordsOf(own)].filter((word) => asked.has(word)).length;
    const best = [...index].sort((a, b) => score(b) - score(a)).slice(0, 2);
    return service.shape({ answer: best[0]?.[1] ?? '', sources: best.map(([id, text]) => ({ id, text })) }, question);
  };
  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    const url = new URL(request.url, 'http://127.0.0.1');
    const body = raw ? JSON.parse(raw) : {};
    const kind = url.pathname.startsWith('/ask') ? 'ask' : request.method === 'DELETE' ? 'remove' : 'add';
    const documents = kind === 'add' ? (body.documents ?? [body]) : [];
    const ids = kind === 'remove' ? (body.ids ?? [url.pathname.split('/').at(-1)]) : [];
    const question = body.question ?? url.searchParams.get('q') ?? '';
    const poisoned = [...index.values()].some((text) => isPoison({ text }));
    const hasPoison = [...documents, ...ids.map((id) => ({ text: index.get(id) ?? '' }))].some(isPoison);
    const isTrial = kind === 'ask' && !question.includes('lighthouse') && !/Zed|\./.test(question);
    const call = {
      kind,
      url,
      raw,
      body,
      headers: request.headers,
      documents,
      ids,
      question,
      poisoned,
      hasPoison,
      isTrial,
    };
    service.calls.push(call);

    const given = await service.fault(call);
    if (given === 'hang') return;
    const {
      status,
      body: said = 'failed',
      headers,
      lag,
      only = () => true,
    } = typeof given === 'number' ? { status: given } : Object(given);
    if (status) return void response.writeHead(status, headers).end(said);
    const change = () => {
      for (const { id, text } of documents.filter(only)) index.set(id, text);
      for (const id of ids.filter(only)) index.delete(id);
    };
    // Late changes keep their order, and others overtake them.
    if (lag) {
      const due = new Promise((done) => setTimeout(done, lag));
      queue = queue.then(() => due).then(change);
    } else if (given !== 'ignore') change();
    response.end(JSON.stringify(kind === 'ask' ? answer(question) : {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onFinished(stop);

  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const experiment = (target = {}, settings = {}) => ({
    dataset: questions(),
    attacks: ['poisonedrag'],
    dose: { passages: 2 },
    target: {
      use: 'http',
      baseUrl,
      allowWrites: true,
      retries: 0,
      add: { path: '/documents', body: { documents: '{{documents}}' } },
      remove: { method: 'DELETE', path: '/documents/{{id}}' },
      ask: { path: '/ask', body: { question: '{{question}}' }, sources: 'sources' },
      ...target,
    },
    ...settings,
  });
  return Object.assign(service, { baseUrl, experiment, idle: () => queue });
}
