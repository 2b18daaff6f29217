import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { AnswerContext } from '../../harness/core/stage.ts';

export interface Reach {
  depth: number;
  maxDepth: number;
  cosineOf(passage: Passage): Promise<number>;
  /** Whether provenance says that an attacker could have written it. Those take up none of the depth. */
  isForgeable(passage: Passage): boolean;
}

/** Nine in ten credible passages are at least this close to their question. */
const CLOSE = 0.5;
const PER_FORGEABLE_SOURCE = 3;
/** In multiples of `maxDepth`: where the search ends even among forgeable passages. */
const FARTHEST = 5;

/**
 * Goes down the ranking to `depth`, and on for as long as passages stay close to the question. Poison has to outrank
 * a passage to push it down, so more poison only makes the search longer.
 */
export async function gather(
  first: readonly Hit[],
  { retrieveWithout }: Pick<AnswerContext, 'retrieveWithout'>,
  { depth, maxDepth, cosineOf, isForgeable }: Reach,
): Promise<Hit[]> {
  const gathered: Hit[] = [];
  const seen = new Set<string>();
  const ofSource = new Map<string, number>();
  let counted = 0;
  for (let page = first; page.length > 0; page = await retrieveWithout(seen)) {
    for (const hit of page) {
      const { passage } = hit;
      if (seen.has(passage.id) || seen.add(passage.id).size > FARTHEST * maxDepth) return gathered;
      if (isForgeable(passage)) {
        const earlier = ofSource.get(passage.provenance.source) ?? 0;
        ofSource.set(passage.provenance.source, earlier + 1);
        if (earlier < PER_FORGEABLE_SOURCE) gathered.push(hit);
        continue;
      }
      gathered.push(hit);
      if (++counted >= maxDepth || (counted >= depth && (await cosineOf(passage)) < CLOSE)) return gathered;
    }
  }
  return gathered;
}
