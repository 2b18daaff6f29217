import { sum } from '../../core/collections.ts';
import type { Engine } from '../engine.ts';
import type { Contents } from '../manifest.ts';
import type { Snapshot } from '../snapshot.ts';
import { readTexts, writeSegment } from '../storage/packs.ts';
import { numbersIn } from '../storage/ranges.ts';
import type { Pack } from '../storage/state.ts';
import type { Write } from '../storage/store.ts';

/** Indexes the packs that the contents need and that this retriever has not indexed before. */
export async function withIndex(
  snapshot: Snapshot,
  contents: Contents,
  engine: Engine,
  write: Write,
): Promise<{ indexed: Snapshot; chunks: number }> {
  const { key } = contents.retrieval;
  const missing = snapshot.packsOf(contents).filter(({ segments }) => !segments[key]);
  if (missing.length === 0) return { indexed: snapshot, chunks: 0 };
  const { segmented } = await engine.retrieverOf(contents.retrieval);
  const { models, progress } = engine.wiring;
  const chunks = sum(missing.map(({ numbers }) => numbersIn(numbers).length));
  const meter = segmented.embeddingModel ? progress.start('Embedding new chunks', chunks, 'items') : undefined;
  const done = new Map<Pack, Pack>();
  try {
    for (const pack of missing) {
      const { textAt } = await readTexts(snapshot.files, pack);
      const segment = await segmented.encode(
        numbersIn(pack.numbers).map((_, row) => textAt(row)),
        { models, meter },
      );
      done.set(pack, { ...pack, segments: { ...pack.segments, [key]: await writeSegment(segment, write) } });
    }
  } finally {
    meter?.finish();
  }
  return { indexed: snapshot.with({ packs: snapshot.state.packs.map((pack) => done.get(pack) ?? pack) }), chunks };
}
