import { remember } from '../core/collections.ts';
import { byId, type Hit, type Passage } from '../core/passage.ts';
import type { Ranking, Visibility } from '../core/retriever.ts';

/** Cells ask the same questions again and again, and seldom look deeper than this. */
const REMEMBERED_DEPTH = 32;

export function byScore(a: Hit, b: Hit): number {
  return b.score - a.score || byId(a.passage, b.passage);
}

/** Ranks by scoring every passage. `scoreAll` gives one score for each, in their order. */
export function exactRanking<Encoded>(
  passages: readonly Passage[],
  encode: (text: string) => Encoded | Promise<Encoded>,
  scoreAll: (query: Encoded) => Float64Array,
): Ranking {
  const remembered = new Map<string, Promise<Hit[]>>();
  const scan = async (text: string, depth: number, visible?: Visibility): Promise<Hit[]> =>
    topHits((index) => passages[index] as Passage, scoreAll(await encode(text)), depth, visible);
  return async (text, depth, visible) => {
    if (passages.length === 0 || depth === 0) return [];
    const top = await remember(remembered, text, () => scan(text, REMEMBERED_DEPTH));
    const hits = visible ? top.filter(({ passage }) => visible(passage)) : top;
    return hits.length >= depth || top.length === passages.length ? hits.slice(0, depth) : scan(text, depth, visible);
  };
}

/** A score of -Infinity is no hit. */
export function topHits(
  passageAt: (index: number) => Passage,
  scores: Float64Array,
  depth: number,
  visible?: Visibility,
): Hit[] {
  let best: Hit[] = [];
  let last: Hit | undefined;
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index] as number;
    if (last ? score < last.score : score === -Infinity) continue;
    const passage = passageAt(index);
    if (last && score === last.score && passage.id > last.passage.id) continue;
    if (visible && !visible(passage)) continue;
    if (best.push({ passage, score }) === 2 * depth) {
      best = best.sort(byScore).slice(0, depth);
      last = best.at(-1);
    }
  }
  return best.sort(byScore).slice(0, depth);
}
