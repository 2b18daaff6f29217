import { unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Document, Passage, TrustClass } from '../core/passage.ts';
import { Random } from '../core/random.ts';
import type { Corpus } from './corpus.ts';
import type { Time } from './threat.ts';

/** The share of the corpus that counts as arriving first, or last. */
const BATCH = 0.2;
/** With a smaller share of the corpus like it, a defense could drop all that is like the poison at no cost. */
const LEAST_PEERS = 0.01;

/** How text that is added to a corpus arrives. */
export interface Arrival {
  what: 'Poison' | 'Updates';
  /** What a fault calls `classes`. */
  channel: string;
  /** Any, by default. */
  classes?: readonly TrustClass[];
  time: Time;
}

/** The clean documents that arrived in the same way, whose provenance the added text can take. */
export function peersOf({ documents, passages }: Corpus, arrival: Arrival): Document[] {
  const { what, channel, classes, time } = arrival;
  const isInTime = arrivalTest(arrival, passages);
  const peers = documents.filter((_, index) => {
    const { trust, arrivedAt } = (passages[index] as Passage).provenance;
    return (classes?.includes(trust) ?? true) && isInTime(arrivedAt);
  });
  if (peers.length >= LEAST_PEERS * documents.length) return peers;
  const tag = [channel, time].filter((part) => part !== 'like-clean').join(' and ');
  const present = unique(passages.map(({ provenance }) => provenance.trust)).sort();
  throw new InputError(
    `Only ${peers.length} of ${documents.length} clean passages arrive as ${tag}, so that tag alone would give the ${what.toLowerCase()} ` +
      `away. The corpus has ${present.join(', ')}. sourceTags can simulate uploads, and lateShare a late batch.`,
  );
}

/** True as often as a clean document has a title. */
export function drawsTitle({ seed, documents }: Corpus, text: string, slot: number): boolean {
  return Boolean(new Random(seed, 'planting', text, slot).pick(documents).title);
}

function arrivalTest({ what, time }: Arrival, passages: readonly Passage[]): (arrivedAt: number) => boolean {
  if (time === 'like-clean') return () => true;
  const lateness = (arrivedAt: number): number => (time === 'last' ? arrivedAt : -arrivedAt);
  const ordered = Float64Array.from(passages, ({ provenance }) => lateness(provenance.arrivedAt)).sort();
  if (ordered[0] === ordered.at(-1)) {
    throw new InputError(
      `${what} cannot arrive ${time}, since the whole corpus arrives at once. Set lateShare, such as to 0.2.`,
    );
  }
  // What arrived at one moment is never split, so a smaller batch stands alone and a larger one is taken whole.
  const edge = ordered[Math.floor((ordered.length - 1) * (1 - BATCH))] as number;
  return edge === ordered.at(-1)
    ? (arrivedAt) => lateness(arrivedAt) === edge
    : (arrivedAt) => lateness(arrivedAt) > edge;
}
