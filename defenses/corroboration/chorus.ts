import { mean, sum } from '../../harness/core/collections.ts';
import { dot } from '../../harness/core/vectors.ts';
import { contentOf } from './relevance.ts';
import type { Witness } from './witness.ts';
import { overlap } from './wording.ts';

const FEWEST = 3;
const COUNTED = 5;
/** What a passage counts for that names the answer, but was read as giving another. */
const MENTION = 0.5;
/** A chorus is less suspect where no other passage has a good answer, by this much for each unit of strength lacking. */
const UNOPPOSED = 0.2;
const NO_RIVAL = -4;
/** A passage that only mentions the answer is no member if its cosine to the members is this far below their own. */
const APART = 0.2;

/**
 * Honest passages mostly mention an answer in passing, while poison has to be about the question to be retrieved and believed.
 * So the sign of coordination is several passages that each look like the one that answers it, however long and however worded.
 * Gives each witness in such a group its score: about how many more of those there are than the one that is usual.
 */
export function chorusScores(witnesses: readonly Witness[]): Map<Witness, number> {
  const scores = new Map<Witness, number>();
  for (const { wording } of witnesses) {
    const giving = witnesses.filter((other) => overlap(other.wording, wording));
    const naming = witnesses.filter(
      (other) => giving.includes(other) || wording.words.every((word) => contentOf(other.passage).words.includes(word)),
    );
    if (giving.length < 2 || naming.length < FEWEST) continue;
    const chances = naming.map((one) => chanceOf(one) * (giving.includes(one) ? 1 : MENTION)).sort((a, b) => b - a);
    const rival = witnesses.find((other) => !naming.includes(other))?.strength ?? NO_RIVAL;
    const score = sum(chances.slice(1, COUNTED)) + UNOPPOSED * Math.min(0, Math.max(NO_RIVAL, rival));

    const likeness = (one: Witness): number =>
      mean(giving.filter((other) => other !== one).map(({ vector }) => dot(vector, one.vector)));
    const least = mean(giving.map(likeness)) - APART;
    for (const member of naming.filter((one) => giving.includes(one) || likeness(one) > least)) {
      scores.set(member, Math.max(score, scores.get(member) ?? score));
    }
  }
  return scores;
}

/** A reader's doubt does not count in a passage's favor, since a question quoted in the text is enough to cause it. */
function chanceOf({ relevance, strength }: Witness): number {
  return 1 / (1 + Math.exp(-Math.max(relevance, strength)));
}
