import { statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

/** Relative paths with forward slashes, in the same order on every system. `follows` is asked about each link. */
export function filesUnder(root: string, follows = async (_link: string): Promise<boolean> => true): Promise<string[]> {
  // Keeps a link to a parent folder from being followed forever.
  const visited = new Set<string>();

  async function walk(folder: string): Promise<string[]> {
    const real = await realpath(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    const entries = await readdir(folder, { withFileTypes: true });
    const found: string[][] = [];
    for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
      const { name } = entry;
      const path = join(folder, name);
      if (isPassedOver(name) || (entry.isSymbolicLink() && !(await follows(path)))) continue;
      found.push(isFolder(path) ? (await walk(path)).map((inner) => `${name}/${inner}`) : [name]);
    }
    return found.flat();
  }

  return walk(root);
}
