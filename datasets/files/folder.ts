import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../harness/core/errors.ts';
import { filesUnder } from '../../harness/formats/folder.ts';
import { isProse } from '../../harness/formats/prose.ts';
import { isRecordFile, RECORD_EXTENSIONS } from '../../harness/formats/rows.ts';

const ABOUT_THE_QUESTIONS = /^(qrels\/|(targets|questions|queries)\.(jsonl?|ndjson|parquet|[ct]sv))/;
const ABOUT_THE_FOLDER = /^(readme|licen[cs]e|notice)\b/i;

export { isFolder } from '../../harness/formats/folder.ts';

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
  const shards = names.filter(isRecordFile);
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
  return (await filesUnder(folder)).filter(
    (name) => join(folder, name) !== questionFile && !ABOUT_THE_QUESTIONS.test(name),
  );
}
