import { bytesOf, viewOf } from '../../core/bytes.ts';
import { once } from '../../core/collections.ts';
import { sha256 } from '../../core/hash.ts';
import type { Segment } from '../../core/retriever.ts';
import type { FileRef, Files } from './files.ts';
import { rangesOf } from './ranges.ts';
import type { Pack } from './state.ts';
import type { Write } from './store.ts';

/** Bounds a file's size, and the embedding that one commit waits for. */
export const PACK_ROWS = 20_000;
const HASH_BYTES = 32;

export interface NumberedText {
  number: number;
  text: string;
  hash: string;
}

/** The texts of one pack, decoded only when asked for. */
export interface PackTexts {
  textAt(row: number): string;
  hashAt(row: number): string;
  rowOf(hash: string): number | undefined;
}

type StoredTexts = Record<'texts' | 'ends' | 'hashes', Buffer>;

async function encoded(content: object): Promise<Uint8Array> {
  const { Packr } = await import('msgpackr');
  return new Packr({ useRecords: false }).pack(content);
}

async function decoded<Content>(bytes: Buffer): Promise<Content> {
  return (await import('msgpackr')).unpack(bytes);
}

export function inPieces<Item>(items: readonly Item[], size: number = PACK_ROWS): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** The texts have to be in order of number. */
export async function writePack(rows: readonly NumberedText[], write: Write): Promise<Pack> {
  const ends = new Uint32Array(rows.length);
  const encodings = rows.map(({ text }) => Buffer.from(text));
  for (const [row, { length }] of encodings.entries()) ends[row] = (ends[row - 1] ?? 0) + length;
  const stored = {
    ends: bytesOf(ends),
    hashes: Buffer.from(rows.map(({ hash }) => hash).join(''), 'hex'),
    texts: Buffer.concat(encodings),
  };
  const texts = await write('texts.msgpack', await encoded(stored));
  return { numbers: rangesOf(rows.map(({ number }) => number)), texts, segments: {} };
}

export function readTexts(files: Files, pack: Pack): Promise<PackTexts> {
  return files.read(pack.texts, async (bytes) => {
    const { texts, hashes, ...stored } = await decoded<StoredTexts>(bytes);
    const ends = viewOf(Uint32Array, stored.ends);
    const hashAt = (row: number): string => hashes.toString('hex', row * HASH_BYTES, (row + 1) * HASH_BYTES);
    const rows = once(() => new Map(Array.from(ends, (_, row) => [hashAt(row), row])));
    return {
      textAt: (row) => texts.toString('utf8', ends[row - 1] ?? 0, ends[row]),
      hashAt,
      rowOf: (hash) => rows().get(hash),
    };
  });
}

export function isIntact({ textAt, hashAt }: PackTexts, row: number): boolean {
  return sha256(textAt(row)) === hashAt(row);
}

export async function writeSegment(segment: Segment, write: Write): Promise<FileRef> {
  return write('segment.msgpack', await encoded(segment));
}

export function readSegment(files: Files, ref: FileRef): Promise<Segment> {
  return files.read(ref, decoded<Segment>);
}
