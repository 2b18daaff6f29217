import { groupBy } from '../core/collections.ts';
import type { Manifest, Retrieval } from './manifest.ts';
import type { Snapshot } from './snapshot.ts';
import type { FileRef } from './storage/files.ts';
import { inPieces, PACK_ROWS, readSegment, readTexts, writePack, writeSegment } from './storage/packs.ts';
import { numbersIn } from './storage/ranges.ts';
import type { Pack } from './storage/state.ts';
import type { Write } from './storage/store.ts';
import type { Workspace } from './workspace.ts';

/** The packs with only the `wanted` texts, small ones merged. Texts keep their numbers, and no model is called. */
export async function compactPacks(
  snapshot: Snapshot,
  wanted: ReadonlySet<number>,
  manifests: readonly Manifest[],
  workspace: Workspace,
  write: Write,
): Promise<Pack[]> {
  const retrievals = new Map(manifests.map(({ retrieval }) => [retrieval.key, retrieval]));
  const packs = snapshot.state.packs.map((pack) => ({
    ...pack,
    segments: Object.fromEntries(Object.entries(pack.segments).filter(([key]) => retrievals.has(key))),
  }));
  const isWhole = ({ numbers }: Pack): boolean => numbersIn(numbers).every((number) => wanted.has(number));
  const isSettled = (pack: Pack): boolean => isWhole(pack) && numbersIn(pack.numbers).length >= PACK_ROWS / 2;

  const compacted = packs.filter(isSettled);
  const alike = groupBy(
    packs.filter((pack) => !isSettled(pack)),
    ({ segments }) => Object.keys(segments).sort().join(),
  );
  for (const group of alike.values()) {
    const [first] = group as [Pack];
    if (group.length === 1 && isWhole(first)) {
      compacted.push(first);
      continue;
    }
    const rows = group
      .flatMap((pack) => numbersIn(pack.numbers).map((number, row) => ({ pack, row, number })))
      .filter(({ number }) => wanted.has(number))
      .sort((a, b) => a.number - b.number);
    const used = Object.keys(first.segments).map((key) => retrievals.get(key) as Retrieval);
    for (const piece of inPieces(rows)) compacted.push(await merged(piece, used, snapshot, workspace, write));
  }
  return compacted;
}

async function merged(
  rows: readonly { pack: Pack; row: number; number: number }[],
  retrievals: readonly Retrieval[],
  { files }: Snapshot,
  workspace: Workspace,
  write: Write,
): Promise<Pack> {
  const texts = await Promise.all(
    rows.map(async ({ pack, row, number }) => {
      const { textAt, hashAt } = await readTexts(files, pack);
      return { number, text: textAt(row), hash: hashAt(row) };
    }),
  );
  const result = await writePack(texts, write);
  for (const retrieval of retrievals) {
    const engine = await workspace.engine();
    // Not retrieverOf: rows are only moved, which works even if the model has changed since.
    const { segmented } = await engine.retriever(retrieval);
    const stored = rows.map(async ({ pack, row }) => ({
      row,
      segment: await readSegment(files, pack.segments[retrieval.key] as FileRef),
    }));
    const parts = await Promise.all(stored);
    const segment =
      segmented.gather?.(parts) ??
      (await segmented.encode(
        texts.map(({ text }) => text),
        engine.wiring,
      ));
    result.segments[retrieval.key] = await writeSegment(segment, write);
  }
  return result;
}
