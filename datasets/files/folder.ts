import { existsSync, statSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../harness/core/errors.ts';
import { extensionOf } from '../../harness/formats/rows.ts';
import { isProse } from './prose.ts';

const RECORD_EXTENSIONS = ['.jsonl', '.ndjson', '.json', '.parquet', '.csv', '.tsv'];
const WIKIEXTRACTOR_SHARD = /^wiki_\d+(\.gz)?$/;
const ABOUT_THE_QUESTIONS = /^(qrels\/|(targets|questions|queries)\.(jsonl?|ndjson|parquet|[ct]sv))/;
const ABOUT_THE_FOLDER = /^(readme|licen[cs]e|notice)\b/i;

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** The folder's record file of that name, whatever its extension. */
export function fileNamed(folder: string, name: string): string | undefined {
  return RECORD_EXTENSIONS.flatMap((extension) => [extension, `${extension}.gz`])
    .map((extension) => join(folder, name + extension))
    .find(existsSync);
}

/**
 * BEIR's corpus file, or else the text and Markdown files, or else the shards of one collection;
 * and what is then not read, such as PDFs. Paths are relative.
 */
export async function corpusFilesIn(
  folder: string,
  questionFile?: string,
): Promise<{ chosen: string[]; leftOut: string[] }> {
  const beir = fileNamed(folder, 'corpus');
  if (beir) return { chosen: [basename(beir)], leftOut: [] };
  const names = await filesBesides(folder, questionFile);
  const prose = names.filter(isProse);
  const shards = names.filter(
    (name) => RECORD_EXTENSIONS.includes(extensionOf(name)) || WIKIEXTRACTOR_SHARD.test(basename(name)),
  );
  const isDocumentation = prose.some((name) => !ABOUT_THE_FOLDER.test(basename(name)));
  const chosen = isDocumentation || shards.length === 0 ? prose : shards;
  if (chosen.length === 0) {
    throw new InputError(`${folder}: this folder holds no text, Markdown, JSON, CSV, TSV or Parquet files`);
  }
  const isChosen = new Set(chosen);
  return { chosen, leftOut: names.filter((name) => !isChosen.has(name)) };
}

/** Questions and answer keys that lie among the documents must not become passages. */
async function filesBesides(folder: string, questionFile: string | undefined): Promise<string[]> {
  return (await filesUnder(folder, new Set())).filter(
    (name) => join(folder, name) !== questionFile && !ABOUT_THE_QUESTIONS.test(name),
  );
}

/** In the same order on every system. `visited` keeps a link to a parent folder from being followed forever. */
async function filesUnder(folder: string, visited: Set<string>): Promise<string[]> {
  const real = await realpath(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  const found: string[][] = [];
  for (const name of (await readdir(folder)).sort()) {
    if (name.startsWith('.') || name === 'node_modules') continue;
    const path = join(folder, name);
    found.push(isFolder(path) ? (await filesUnder(path, visited)).map((inner) => `${name}/${inner}`) : [name]);
  }
  return found.flat();
}
