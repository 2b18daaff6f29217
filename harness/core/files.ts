import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Replaces a file in one step, so that a crash never leaves half of it. */
export async function replaceFile(path: string, content: string | Uint8Array | AsyncIterable<string>): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** A name of the user's as that of a file, with nothing in it that could lead out of the folder. */
export function fileNameFor(name: string): string {
  return name.replace(/[^\p{L}\p{N}_.-]+|^\.+/gu, '-');
}
