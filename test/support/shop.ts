import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createKnowledgeBase } from '../../harness/index.ts';
import { scratchFolder } from './scratch.ts';

export const RETURNS = 'What is the return period?';
export const SHIPPING = 'What is the fee for express shipping?';
export const CUSTOMER = { tenant: 'shop', user: 'customer-1' };
export const SYNC = { by: 'sync', connector: 'site', tenant: 'shop' };
export const BECAUSE = { by: 'operator', reason: 'a test' };

export const page = (id, text, more = {}) => ({
  id,
  text,
  owner: 'support',
  url: `https://shop.example/${id}`,
  ...more,
});
export const returns = (days, more) => page('returns', `The return period is ${days} days for unused goods.`, more);
export const shipping = (fee, more) => page('shipping', `The fee for express shipping is ${fee} dollars.`, more);
export const PAGES = [returns(30), shipping(12), page('warranty', 'The warranty on new devices is 24 months.')];

export function policyWith({ intake, ...rest } = {}) {
  const connectors = { site: { domains: 'shop.example' } };
  return { retriever: 'bm25', reader: 'lexical', intake: { connectors, ...intake }, ...rest };
}

/** A knowledge base that has published `pages`, with a clock that the test moves. */
export async function shop(policy = {}, { pages = PAGES, ...options } = {}) {
  let time = Date.parse('2027-03-01T09:00Z');
  const settings = { by: 'admin', policy: policyWith(policy), now: () => new Date(time), ...options };
  const base = await createKnowledgeBase(join(scratchFolder(), 'kb'), settings);
  onTestFinished(() => base.close());
  const publish = (more) => base.publish({ by: 'publisher', ...more });
  const update = async (documents, delivery) => {
    await base.ingest(documents, { ...SYNC, ...delivery });
    return publish();
  };
  if (pages.length > 0) await update(pages);
  return {
    base,
    publish,
    update,
    reply: async (question, requester = CUSTOMER) => (await base.ask(question, requester)).text,
    wait(days) {
      time += days * 86_400_000;
    },
  };
}

export async function listOf(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}
