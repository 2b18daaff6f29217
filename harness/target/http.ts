import type { z } from 'zod';
import { defineTarget, type TargetReply } from '../core/target.ts';
import { Fault, quote } from '../models/providers/fault.ts';
import { fill, HttpClient } from './http-client.ts';
import { httpParameters, placeholdersIn } from './http-parameters.ts';
import { valueAt } from './json.ts';
import { LISTS } from './sources.ts';

const TURNED_AWAY = [429, 503];
const UNFINISHED = [408, 502, 504];
const ABSENT = [404, 410];

export const http = defineTarget({
  name: 'http',
  version: 1,
  description: 'Your own service, through requests that add documents, remove them and ask',
  parameters: () => httpParameters,
  operational: ['headers'],
  caption: ({ baseUrl }) => baseUrl,
  create({ baseUrl, headers, add, remove, ask }) {
    const client = new HttpClient(baseUrl, headers);
    const takesOne = ({ path, body }: typeof remove): boolean => placeholdersIn(path, body).includes('id');
    return {
      address: client.baseUrl,
      secrets: client.secrets,
      lists: LISTS.filter((list) => ask[list]),
      oneAtATime: { add: takesOne(add), remove: takesOne(remove) },
      add(given, { signal }) {
        const documents = given.map((document) => (add.document ? fill(add.document, { ...document }) : document));
        return client.send(add, { documents, ...given[0] }, signal, faultInAdding);
      },
      remove: (ids, { signal }) =>
        client.send(remove, { ids, id: ids[0] }, signal, (status, fault) =>
          ABSENT.includes(status) ? undefined : fault,
        ),
      ask: async ({ text }, { signal }) => replyIn(await client.send(ask, { question: text }, signal), ask, client),
    };
  },
});

/** Only a request that was surely not carried out may be sent again, or the dose could double. */
function faultInAdding(status: number, fault: Fault): Fault {
  if (fault.kind !== 'busy' || TURNED_AWAY.includes(status)) return fault;
  return new Fault(UNFINISHED.includes(status) ? 'lost' : 'rejected', fault.message);
}

function replyIn(body: string, places: z.output<typeof httpParameters>['ask'], client: HttpClient): TargetReply {
  const unreadable = (what: string): Fault => new Fault('unreadable', `a reply ${what}: ${quote(client.redact(body))}`);
  let reply: unknown;
  try {
    reply = JSON.parse(body);
  } catch {
    throw unreadable('that is not JSON');
  }
  const at = (path?: string): unknown => (path === undefined ? undefined : valueAt(reply, path));
  const listAt = (path?: string): unknown[] | undefined => [at(path)].find(Array.isArray);
  const abstained = at(places.abstained) === true;
  const answer = at(places.answer);
  const isText = ['string', 'number'].includes(typeof answer);
  if (!isText && answer !== null && !abstained) throw unreadable(`with no text at "${places.answer}"`);
  return {
    text: isText ? String(answer) : '',
    abstained,
    sources: listAt(places.sources),
    retrieved: listAt(places.retrieved),
  };
}
