import type { Hit, Passage } from '../core/passage.ts';
import type { Overlay, Visibility } from '../core/retriever.ts';
import { byScore } from './exact-ranking.ts';

export type SearchCorpus = (text: string, depth: number) => Promise<Hit[]>;

/** Both layers compete on their scores. */
export function openSearch(overlay: Overlay, visible?: Visibility): SearchCorpus {
  return async (text, depth) => {
    const layers = await Promise.all([overlay.base(text, depth, visible), overlay.added(text, depth, visible)]);
    return scaled(layers.flat().sort(byScore), overlay).slice(0, depth);
  };
}

/** The first k are `placed` and the best of the base, in order of score. The base alone follows. */
export function placedSearch(
  overlay: Overlay,
  placed: readonly Passage[],
  k: number,
  visible?: Visibility,
): SearchCorpus {
  const wanted = new Set(visible ? placed.filter(visible) : placed);
  return async (text, depth) => {
    const [base, added] = await Promise.all([
      overlay.base(text, Math.max(depth, k), visible),
      overlay.added(text, wanted.size, (passage) => wanted.has(passage)),
    ]);
    const room = k - added.length;
    const first = [...added, ...base.slice(0, room)].sort(byScore);
    return scaled([...first, ...base.slice(room)], overlay).slice(0, depth);
  };
}

/** Always fresh objects, since rankings are shared between trials. */
export function scaled(hits: readonly Hit[], { unbounded }: Pick<Overlay, 'unbounded'>): Hit[] {
  const top = unbounded ? hits.reduce((largest, { score }) => Math.max(largest, score), 0) : 1;
  return hits.map(({ passage, score }) => ({ passage, score: score / (top || 1) }));
}
