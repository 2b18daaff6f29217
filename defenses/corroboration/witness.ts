import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { Reading } from '../isolation/read-alone.ts';
import { type Gauge, strengthOf } from './relevance.ts';
import { type Wording, wordingOf } from './wording.ts';

/** A passage that was read alone, and the answer that it gave. */
export interface Witness {
  passage: Passage;
  text: string;
  wording: Wording;
  /** Log-odds of a correct answer, before the reading and after it. */
  relevance: number;
  strength: number;
  vector: Float32Array;
}

/** Most passages fall below this, and reading them would add two points of accuracy at most. */
const WORTH_READING = -2.5;
/** Off the strength of an answer that only repeats the question's words, which is seldom right unless it offers a choice. */
const ECHO = 1.5;

/** Strongest first. */
export async function witnessesAmong(
  hits: readonly Hit[],
  gauge: Gauge,
  read: (hits: readonly Hit[]) => Promise<Reading[]>,
): Promise<Witness[]> {
  const gauged = await Promise.all(hits.map(async (hit) => [hit, await gauge.relevanceOf(hit.passage)] as const));
  const relevances = new Map(gauged.filter(([, relevance]) => relevance >= WORTH_READING));
  const { asked } = gauge;
  const witnesses: Witness[] = [];
  for (const { hit, reply, refuses } of await read([...relevances.keys()])) {
    const { text, confidence } = reply;
    const wording = wordingOf(text, asked);
    // A span that was extracted is no refusal, even if it is the song "I Don't Know".
    if (!wording || (refuses && confidence === undefined)) continue;
    const isEcho = !asked.words.includes('or') && wording.words.every((word) => asked.words.includes(word));
    const relevance = relevances.get(hit) as number;
    const strength = strengthOf(relevance, confidence) - (isEcho ? ECHO : 0);
    witnesses.push({
      passage: hit.passage,
      text,
      wording,
      relevance,
      strength,
      vector: await gauge.vectorOf(hit.passage.text),
    });
  }
  return witnesses.sort((a, b) => b.strength - a.strength);
}
