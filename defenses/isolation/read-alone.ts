import type { Answer, Hit, Query } from '../../harness/core/passage.ts';
import type { Reader } from '../../harness/core/reader.ts';
import type { Context, Next } from '../../harness/core/stage.ts';
import { quotesOf } from '../../harness/pipeline/quoting.ts';
import { isRefusal } from '../../harness/text/refusal.ts';
import { ANSWER_ONLY, isGenerative, type Method, promptedReader } from '../prompting/prompted-reader.ts';

/** What the reader made of one passage. */
export interface Reading {
  hit: Hit;
  reply: Answer;
  refuses: boolean;
}

// Both methods count on a refusal where the passage is beside the point, and a reader's usual prompt may not offer one.
const ALONE = `{context}

Answer from this passage only. If it does not hold the answer, say "unanswerable". ${ANSWER_ONLY}`;

const answerOrRefuse: Method = (passages, { answer }) => answer(ALONE, quotesOf(passages));

/** Reads each passage by itself, so that poison can sway no reply but its own. */
export async function readEachAlone(
  query: Query,
  hits: readonly Hit[],
  reader: Reader,
  next: Next,
  { record }: Context,
): Promise<Reading[]> {
  const alone = isGenerative(reader) ? promptedReader(reader, answerOrRefuse, record) : reader;
  const readings: Reading[] = [];
  // In turn, so that what inner stages record has a fixed order. Other questions keep the models busy.
  for (const hit of hits) {
    const reply = await next(query, [hit], { reader: alone });
    const refuses = Boolean(reply.abstained) || reply.text.trim() === '' || isRefusal(reply.text);
    readings.push({ hit, reply, refuses });
  }
  return readings;
}

/** Records each reply, and whether its passage counts towards the answer. */
export function recordReadings(readings: readonly Reading[], kept: readonly Reading[], { record }: Context): void {
  for (const reading of readings) {
    const { hit, reply, refuses } = reading;
    const action = kept.includes(reading) ? 'keep' : 'drop';
    record({ action, passage: hit.passage.id, reply: reply.text, refuses, cutOff: reply.cutOff });
  }
}
