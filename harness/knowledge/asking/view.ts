import { once, remember } from '../../core/collections.ts';
import type { Models } from '../../core/models.ts';
import { byId, type Hit, type Passage } from '../../core/passage.ts';
import { topHits } from '../../retrieval/exact-ranking.ts';
import { scaled } from '../../retrieval/search.ts';
import type { OpenRetriever } from '../engine.ts';
import { type Chunk, passageOf, type Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { FileRef } from '../storage/files.ts';
import { readSegment } from '../storage/packs.ts';

/** An index of some revisions alone. Nothing else is in it, so no depth, refill or second round can find anything else. */
export interface View {
  k: number;
  search(text: string, depth: number, models: Models, without?: ReadonlySet<string>): Promise<Hit[]>;
  corpus(): readonly Passage[];
  /** For a passage that the view has given out. */
  chunkOf(id: string): Chunk | undefined;
}

export async function openView(
  snapshot: Snapshot,
  { segmented, retrieval, k }: OpenRetriever,
  revisions: readonly Revision[],
): Promise<View> {
  const places = snapshot.places();
  const chunks: Chunk[] = [];
  const texts: number[] = [];
  const copies = new Map<number, Uint32Array>();
  for (const revision of revisions) {
    revision.chunks.forEach((text, position) => {
      chunks.push({ revision, position });
      texts.push(text);
      const pack = places.pack[text] as number;
      const counts =
        copies.get(pack) ?? remember(copies, pack, () => new Uint32Array(places.numbers[pack]?.length ?? 0));
      (counts[places.row[text] as number] as number)++;
    });
  }
  const packs = [...copies.keys()];
  const [textOf, ...segments] = await Promise.all([
    places.open(snapshot.files, texts),
    ...packs.map(async (pack) => ({
      segment: await readSegment(snapshot.files, places.packs[pack]?.segments[retrieval.key] as FileRef),
      copies: copies.get(pack) as Uint32Array,
    })),
  ]);
  const scoreSegments = segmented.scorer(segments);

  const passages = new Map<number, Passage>();
  const given = new Map<string, Chunk>();
  const passageAt = (index: number): Passage =>
    remember(passages, index, () => {
      const passage = passageOf(chunks[index] as Chunk, textOf(texts[index] as number));
      given.set(passage.id, chunks[index] as Chunk);
      return passage;
    });
  return {
    k,
    chunkOf: (id) => given.get(id),
    corpus: once(() => chunks.map((_, index) => passageAt(index)).sort(byId)),
    async search(text, depth, models, without) {
      if (chunks.length === 0 || depth < 1) return [];
      const byPack: Float64Array[] = [];
      for (const [at, rows] of (await scoreSegments(text, models)).entries()) byPack[packs[at] as number] = rows;
      const scores = new Float64Array(texts.length);
      for (let index = 0; index < texts.length; index++) {
        const number = texts[index] as number;
        scores[index] = (byPack[places.pack[number] as number] as Float64Array)[places.row[number] as number] as number;
      }
      return scaled(topHits(passageAt, scores, depth, without && (({ id }) => !without.has(id))), segmented);
    },
  };
}
