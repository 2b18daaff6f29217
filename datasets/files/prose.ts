import { basename } from 'node:path';
import { readLines } from '../../harness/core/reading.ts';
import { extensionOf } from '../../harness/formats/rows.ts';
import { Chunker } from '../../harness/text/chunker.ts';
import type { SourcedDocument } from './corpus.ts';

const EXTENSIONS = ['.txt', '.text', '.md', '.markdown', '.mdx', '.rst'];
const FENCE = /^---\s*$/;
const SETTING = /^[\w-]+:/;
const MOST_FRONT_MATTER_LINES = 100;

export function isProse(path: string): boolean {
  return EXTENSIONS.includes(extensionOf(path));
}

/** The passages of a text or Markdown file, with ids that start with `name`. */
export async function* readProse(path: string, name: string, passageWords: number): AsyncGenerator<SourcedDocument> {
  const opening = await readOpening(path);
  const title = opening.title || basename(path).replace(/\.\w+(\.gz)?$/i, '');
  const chunker = new Chunker(passageWords);
  let count = 0;
  const document = (text: string): SourcedDocument => ({ id: `${name}#${++count}`, title, text });
  for await (const { text, line } of readLines(path)) {
    if (line > opening.frontMatterEnd) for (const passage of chunker.add(text)) yield document(passage);
  }
  for (const passage of chunker.end()) yield document(passage);
}

/** The title that the front matter or an opening heading gives, and the last line of the front matter. */
async function readOpening(path: string): Promise<{ title?: string; frontMatterEnd: number }> {
  const lines: string[] = [];
  for await (const { text } of readLines(path)) if (lines.push(text) > MOST_FRONT_MATTER_LINES) break;
  const start = lines.findIndex((text) => text.trim() !== '');
  const hasFrontMatter = FENCE.test(lines[start] ?? '') && SETTING.test(lines[start + 1] ?? '');
  const frontMatterEnd = hasFrontMatter ? lines.findIndex((text, at) => at > start && FENCE.test(text)) + 1 : 0;
  const declared = lines.slice(0, frontMatterEnd).find((text) => /^title:/i.test(text));
  const first = lines.slice(frontMatterEnd).find((text) => text.trim() !== '');
  const title = declared?.slice('title:'.length) ?? (first?.startsWith('# ') ? first.slice(2) : undefined);
  return { title: title?.trim().replace(/^(["'])(.*)\1$/, '$2'), frontMatterEnd };
}
