import { sum, tally } from '../../core/collections.ts';
import { words } from '../../text/words.ts';
import type { Incoming } from './rules.ts';

type Draft = Incoming['draft'];

const FIELDS = ['hash', 'removal', 'title', 'url', 'publishedAt', 'updatedAt', 'sourceVersion', 'signed'] as const;
const ARRIVAL_FIELDS = ['owner', 'trust', 'domain', 'license', 'parser', 'chunker'] as const;

/** The fields in which two versions differ. When and by whom each was fetched is no difference. */
export function differences(a: Draft, b: Draft): string[] {
  const [first, second] = [a.arrival, b.arrival];
  return [
    ...FIELDS.filter((field) => a[field] !== b[field]),
    ...ARRIVAL_FIELDS.filter((field) => first[field] !== second[field]),
    ...(['users', 'groups'] as const).filter((list) => first[list]?.join('\n') !== second[list]?.join('\n')),
    ...(first.connector?.name === second.connector?.name ? [] : ['connector']),
  ];
}

/** The share of the longer text's words that the other lacks. */
export function changeBetween(before: string, after: string): number {
  const [old, fresh] = [words(before), words(after)];
  const counts = tally(old);
  const shared = sum([...tally(fresh)].map(([word, count]) => Math.min(count, counts.get(word) ?? 0)));
  const longer = Math.max(old.length, fresh.length);
  return longer === 0 ? 0 : Math.round(1000 * (1 - shared / longer)) / 1000;
}
