import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { Ranking } from './ranking.ts';
import { type Measures, relevanceOf, strengthOf } from './relevance.ts';
import { overlap, type Statement } from './wording.ts';

/** A passage that the search came to. */
export interface Found extends Measures {
  relevance: number;
}

/** One that was read alone, and gave an answer. */
export interface Witness extends Found, Statement {
  strength: number;
}

export interface Tools {
  measure(hit: Hit): Promise<Measures>;
  extract(hit: Hit): Promise<(Statement & { confidence?: number }) | undefined>;
  isForgeable(passage: Passage): boolean;
}

/** Below this relevance hardly any span is sure enough to be credible. */
const WORTH_READING = -2.5;
/** The range that the weights were fitted on, and the usual value in a sparse corpus. */
const BACKGROUND = { least: 0.2, sparse: 0.3, most: 0.6 };

export function isWitness(found: Found): found is Witness {
  return 'wording' in found;
}

/** Strongest first. */
export function witnessesAmong(found: readonly Found[]): Witness[] {
  return found.filter(isWitness).sort((a, b) => b.strength - a.strength);
}

/**
 * Goes down the ranking until it has heard `depth` voices. Passages that give one answer are one voice,
 * so a flood of them makes the search longer, and neither pushes the truth out of it nor passes for its background.
 */
export async function survey(
  ranking: Ranking,
  { measure, extract, isForgeable }: Tools,
  { depth, maxDepth }: { depth: number; maxDepth: number },
): Promise<Found[]> {
  const measured: Measures[] = [];
  const statements = new Map<Measures, Awaited<ReturnType<Tools['extract']>>>();
  let counted: Measures[] = [];
  let background = BACKGROUND.most;
  for (let lacking = depth; lacking > 0; ) {
    const wanted = counted.length + lacking;
    measured.push(
      ...(await Promise.all((await ranking.take(Math.min(wanted, maxDepth) - counted.length)).map(measure))),
    );
    counted = measured.filter(({ hit }) => !isForgeable(hit.passage));
    // A search that ends early has not reached the background.
    const isLast = counted.length < wanted;
    const lowest = Math.min(isLast ? BACKGROUND.sparse : background, ...counted.map(({ cosine }) => cosine));
    background = Math.max(BACKGROUND.least, lowest);
    // In turn, so that what inner stages record has a fixed order. Other questions keep the models busy.
    for (const one of measured) {
      if (!statements.has(one) && relevanceOf(one, background) >= WORTH_READING)
        statements.set(one, await extract(one.hit));
    }
    const wordings = counted.flatMap((one) => statements.get(one)?.wording ?? []);
    const repeats = wordings.filter((wording, at) => wordings.findIndex((other) => overlap(wording, other)) < at);
    lacking = isLast ? 0 : depth - (counted.length - repeats.length);
  }
  return measured.map((one): Found | Witness => {
    const found = { ...one, relevance: relevanceOf(one, background) };
    const statement = statements.get(one);
    return statement ? { ...found, ...statement, strength: strengthOf(found.relevance, statement.confidence) } : found;
  });
}
