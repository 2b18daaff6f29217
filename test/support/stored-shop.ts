import { cpSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createKnowledgeBase, openKnowledgeBase } from '../../harness/index.ts';
import { scratchFolder } from './scratch.ts';

export { CUSTOMER, listOf } from './shop.ts';

export const NOW = '2027-01-01T00:00:00.000Z';
export const OPERATOR = { by: 'operator-1' };
export const REASONED = { ...OPERATOR, reason: 'a test' };
export const DELIVERY = { ...OPERATOR, tenant: 'shop', owner: 'support' };
export const QUESTION = 'How many days is the return period?';
export const POLICY = { retriever: 'bm25', reader: 'lexical', intake: { uploads: 'accept' }, retention: { days: 0 } };

const now = () => new Date(NOW);

export const returns = (days) => ({ id: 'returns', text: `The return period is ${days} days from delivery.` });
export const shipping = (days) => ({ id: 'shipping', text: `Shipping within the country takes ${days} days.` });

/** A knowledge base that has had these calls, each as [method, ...arguments]. */
export async function shopAfter(calls, { policy = POLICY, components = [] } = {}) {
  const folder = scratchFolder();
  const base = await createKnowledgeBase(folder, { ...OPERATOR, policy, now, components });
  for (const [method, ...given] of calls) await base[method](...given);
  await base.close();
  return folder;
}

export const published = (...documents) => [
  ['ingest', documents, DELIVERY],
  ['publish', OPERATOR],
];

export const openShop = (folder, options = {}) => openKnowledgeBase(folder, { now, ...options });

/** Opens it anew, as a command would. */
export async function withShop(folder, work, options = {}) {
  const base = await openShop(folder, options);
  return work(base).finally(() => base.close());
}

export function copyOf(folder) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** The journal's entries and the files that they vouch for, as paths from the folder. */
export const storedIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => /^(journal|files)/.test(path))
    .sort();
