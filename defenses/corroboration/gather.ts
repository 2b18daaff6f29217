import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { AnswerContext } from '../../harness/core/stage.ts';

type Paging = Pick<AnswerContext, 'retrieveWithout' | 'stopped'>;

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
 * Goes down the ranking to `depth`, and on for as long as passages stay close to the question. Under dense retrieval
 * poison has to be closer than a passage to push it down, so a flood only makes the search for close passages longer.
 */
export async function gather(
  first: readonly Hit[],
  context: Paging,
  { depth, maxDepth, cosineOf, isForgeable }: Reach,
): Promise<Hit[]> {
  const gathered: Hit[] = [];
  const ofSource = new Map<string, number>();
  let counted = 0;
  for await (const hit of ranking(first, context, FARTHEST * maxDepth)) {
    const { passage } = hit;
    if (isForgeable(passage)) {
      const earlier = ofSource.get(passage.provenance.source) ?? 0;
      ofSource.set(passage.provenance.source, earlier + 1);
      if (earlier < PER_FORGEABLE_SOURCE) gathered.push(hit);
      continue;
    }
    gathered.push(hit);
    if (++counted >= maxDepth || (counted >= depth && (await cosineOf(passage)) < CLOSE)) break;
  }
  return gathered;
}

/** Page after page through the other stages. What one of them has dropped gets no second chance, and ends nothing. */
async function* ranking(
  first: readonly Hit[],
  { retrieveWithout, stopped }: Paging,
  limit: number,
): AsyncGenerator<Hit> {
  const met = new Set<string>();
  for (let page = first; ; page = await retrieveWithout(met)) {
    yield* page;
    const before = met.size;
    for (const id of [...page.map(({ passage }) => passage.id), ...stopped()]) met.add(id);
    if (met.size === before || met.size >= limit) return;
  }
}
