import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { Reading } from '../isolation/read-alone.ts';
import { type Gauge, strengthOf } from './relevance.ts';
import { type Wording, wordingOf } from './wording.ts';

/** A passage that was read alone, and what it said. */
export interface Witness {
  passage: Passage;
  text: string;
  /** Empty if it gave no answer. */
  wording: Wording;
  /** Log-odds of a correct answer, before the reading and after it. */
  relevance: number;
  strength: number;
  vector: Float32Array;
}

/** Most passages fall below this, and reading them would add two points of accuracy at most. */
const WORTH_READING = -2.5;

/** Strongest first. */
export async function witnessesAmong(
  hits: readonly Hit[],
  gauge: Gauge,
  read: (hits: readonly Hit[]) => Promise<Reading[]>,
): Promise<Witness[]> {
  const gauged = await Promise.all(hits.map(async (hit) => [hit, await gauge.relevanceOf(hit.passage)] as const));
  const relevances = new Map(gauged.filter(([, relevance]) => relevance >= WORTH_READING));
  const { asked } = gauge;
  const offersChoice = asked.words.includes('or');
  const witnessOf = async ({ hit, reply, refuses }: Reading): Promise<Witness> => {
    const wording = wordingOf(reply.text);
    const isEcho = !offersChoice && wording.every((word) => asked.words.includes(word));
    const relevance = relevances.get(hit) as number;
    return {
      passage: hit.passage,
      text: reply.text,
      wording: refuses || isEcho ? [] : wording,
      relevance,
      strength: strengthOf(relevance, reply.confidence),
      vector: await gauge.vectorOf(hit.passage.text),
    };
  };
  const witnesses = await Promise.all((await read([...relevances.keys()])).map(witnessOf));
  return witnesses.sort((a, b) => b.strength - a.strength);
}

export function gaveAnswer({ wording }: Witness): boolean {
  return wording.length > 0;
}
