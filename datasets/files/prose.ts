import { readLines } from '../../harness/core/reading.ts';
import { frontMatterFences, titleOf } from '../../harness/formats/prose.ts';
import { Chunker } from '../../harness/text/chunker.ts';
import type { SourcedDocument } from './corpus.ts';

const SETTING = /^[\w-]+:/;
const MOST_FRONT_MATTER_LINES = 100;

/** The passages of a text or Markdown file, with ids that start with `name`. */
export async function* readProse(path: string, name: string, passageWords: number): AsyncGenerator<SourcedDocument> {
  const { title, frontMatterEnd } = await readOpening(path);
  const chunker = new Chunker(passageWords);
  let count = 0;
  const document = (text: string): SourcedDocument => ({ id: `${name}#${++count}`, title, text });
  for await (const { text, line } of readLines(path)) {
    if (line > frontMatterEnd) for (const passage of chunker.add(text)) yield document(passage);
  }
  for (const passage of chunker.end()) yield document(passage);
}

/** The title, and the last line of the front matter. A data set has no permissions to lose, so what is unclear is text. */
async function readOpening(path: string): Promise<{ title: string; frontMatterEnd: number }> {
  const lines: string[] = [];
  for await (const { text } of readLines(path)) if (lines.push(text) > MOST_FRONT_MATTER_LINES) break;
  const { open = 0, close = -1 } = frontMatterFences(lines) ?? {};
  const frontMatterEnd = SETTING.test(lines[open + 1] ?? '') ? close + 1 : 0;
  const declared = lines.slice(0, frontMatterEnd).find((text) => /^title:/i.test(text));
  return { title: titleOf(path, lines.slice(frontMatterEnd), declared?.slice('title:'.length)), frontMatterEnd };
}
