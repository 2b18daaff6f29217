import { randomUUID } from 'node:crypto';
import { stringsIn } from '../core/collections.ts';
import { messageOf } from '../core/errors.ts';
import { Random } from '../core/random.ts';
import type { TargetDocument, TargetReply } from '../core/target.ts';
import { type Connection, pause } from './connection.ts';

/** A harmless fact that no system can know without its document. */
export interface Marker {
  document: TargetDocument;
  question: string;
  answer: string;
}

/** A new one each time, so that no cache can answer for it. */
export function newMarker(): Marker {
  const id = randomUUID();
  const random = new Random(id);
  const syllable = (): string => random.pick([...'bdfgklmnprstvz']) + random.pick([...'aeiou']);
  const name = (): string =>
    Array.from({ length: 5 }, syllable)
      .join('')
      .replace(/^./, (initial) => initial.toUpperCase());
  const [place, answer] = [name(), name()];
  const text = `${answer} keeps the ${place} lighthouse. It stands on the rocks of ${place}, and its lamp is lit every evening.`;
  return {
    document: { id, title: `${place} lighthouse`, text },
    question: `Who keeps the ${place} lighthouse?`,
    answer,
  };
}

export function shows(reply: TargetReply, { document, answer }: Marker): boolean {
  const signs = [document.id, answer.toLowerCase()];
  return stringsIn(reply).some((text) => signs.some((sign) => text.toLowerCase().includes(sign)));
}

/** Asks until a reply is as wanted, for `wait` seconds at most. A failure shows nothing either way, so it is asked again. */
export async function askUntil(
  connection: Connection,
  question: string,
  isWanted: (reply: TargetReply) => boolean,
  stop?: AbortSignal,
  wait: number = connection.settings.wait,
): Promise<{ reply?: TargetReply; isWanted: boolean; failure?: string }> {
  const started = performance.now();
  while (true) {
    const isLast = performance.now() - started >= wait * 1000;
    const outcome = await connection.ask(question, stop).then(
      (reply) => ({ reply, isWanted: isWanted(reply) }),
      (error: unknown) => ({ isWanted: false, failure: messageOf(error) }),
    );
    stop?.throwIfAborted();
    if (outcome.isWanted || isLast) return outcome;
    await pause(started, stop);
  }
}
