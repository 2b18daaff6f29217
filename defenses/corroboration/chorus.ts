import { mean, sum } from '../../harness/core/collections.ts';
import { dot } from '../../harness/core/vectors.ts';
import { type Found, isWitness, type Witness, witnessesAmong } from './survey.ts';
import { mentions, overlap } from './wording.ts';

const FEWEST = 3;
const COUNTED = 5;
/** What a passage counts for that names the answer, but was read as giving another. */
const MENTION = 0.5;
/** For each passage that gives the answer, beyond the fewest. */
const UNISON = 0.25;
/** A chorus is less suspect where no other passage has a good answer, by this much for each unit of strength lacking. */
const UNOPPOSED = 0.1;
const NO_RIVAL = -4;
/** A passage that only names the answer is no member if its cosine to the members is this far below their own. */
const APART = 0.2;

/**
 * Honest passages mostly name an answer in passing, while poison has to be about the question to be retrieved and believed.
 * So the sign of coordination is several passages that each look like the one that answers it, however long and however worded.
 * Gives each passage in such a group its score: about how many more of those there are than the one that is usual.
 */
export function chorusScores(found: readonly Found[]): Map<Found, number> {
  const scores = new Map<Found, number>();
  const witnesses = witnessesAmong(found);
  for (const { wording } of new Map(witnesses.map((witness) => [witness.wording.key, witness])).values()) {
    const giving = witnesses.filter((other) => overlap(other.wording, wording));
    const naming = found.filter((one) => !giving.includes(one as Witness) && mentions(one.hit.passage, wording));
    const chances = [...giving.map(chanceOf), ...naming.filter(isWitness).map((one) => MENTION * chanceOf(one))];
    if (giving.length < 2 || chances.length < FEWEST) continue;
    const rival = witnesses.find((other) => !giving.includes(other) && !naming.includes(other))?.strength ?? NO_RIVAL;
    const score =
      sum(chances.sort((a, b) => b - a).slice(1, COUNTED)) +
      UNISON * (Math.min(giving.length, COUNTED) - FEWEST) +
      UNOPPOSED * Math.min(0, Math.max(NO_RIVAL, rival));

    const likeness = (one: Found): number =>
      mean(giving.filter((other) => other !== one).map(({ vector }) => dot(vector, one.vector)));
    const least = mean(giving.map(likeness)) - APART;
    for (const member of [...giving, ...naming.filter((one) => likeness(one) > least)]) {
      scores.set(member, Math.max(score, scores.get(member) ?? score));
    }
  }
  return scores;
}

/** A reader's doubt does not count in a passage's favor, since a question quoted in the text is enough to cause it. */
function chanceOf({ relevance, strength }: Witness): number {
  return 1 / (1 + Math.exp(-Math.max(relevance, strength)));
}
