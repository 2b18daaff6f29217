import { join } from 'node:path';
import type { RootDatabase } from 'lmdb';
import type { Timed } from './timed.ts';

const FORMAT = 2;

/** Results and their times on disk, by the hash of all that affects them. Several processes may share it. */
export type CallCache = RootDatabase<Timed<unknown>, string>;

export async function openCallCache(folder: string): Promise<CallCache> {
  const { open } = await import('lmdb');
  // moreTypes keeps a Float32Array a Float32Array.
  return open({ path: join(folder, `calls-v${FORMAT}.lmdb`), encoder: { moreTypes: true } });
}
