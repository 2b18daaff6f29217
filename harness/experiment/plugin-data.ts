import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { sha256, shortHashOf } from '../core/hash.ts';

export const SCRIPT = /\.[cm]?([jt]sx?)$/;
export const INSTALLED = /[\\/]node_modules[\\/]/;
const QUOTED_PATH = /(?<=['"`])(\.\.?\/[^'"`\n]+|[^'"`\n]+\.\w+)(?=['"`])/g;
/** Larger files, such as weights, would take too long to read at every start. */
const MOST_BYTES_HASHED = 64e6;

/** Changes with the contents of a file, or of any file in a folder. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory())
    return shortHashOf(
      readdirSync(path)
        .sort()
        .map((name) => [name, stampOf(join(path, name))]),
    );
  if (!stats?.isFile()) return '';
  return stats.size > MOST_BYTES_HASHED ? `${stats.size} ${stats.mtimeMs}` : sha256(readFileSync(path));
}

/** Stamps a file and the local ones whose paths it spells out, since it may load them where no bundler sees it. */
export function stampWithNamed(path: string, stamps: Map<string, string>): void {
  if (stamps.has(path)) return;
  stamps.set(path, stampOf(path));
  const { resolve, cache } = createRequire(path);
  // Or a second run in one process would have the old contents under the new stamp.
  delete cache[path];
  if (!SCRIPT.test(path)) return;
  for (const written of readFileSync(path, 'utf8').match(QUOTED_PATH) ?? []) {
    let named: string;
    try {
      named = resolve(`./${written}`);
    } catch {
      continue;
    }
    if (!INSTALLED.test(named)) stampWithNamed(named, stamps);
  }
}
