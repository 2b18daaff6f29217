import { basename, extname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { readJsonLines, streamText } from '../core/reading.ts';
import { readJsonRows } from './json.ts';
import { readParquetRows } from './parquet.ts';
import type { OnAside, Row } from './record.ts';
import { type Header, readTableRows } from './table.ts';

export const RECORD_EXTENSIONS: readonly string[] = ['.jsonl', '.ndjson', '.json', '.parquet', '.csv', '.tsv'];
const WIKIEXTRACTOR_SHARD = /^wiki_\d+(\.gz)?$/;
const WORKBOOKS = ['.xlsx', '.xls', '.ods', '.numbers'];
const ONE_OBJECT_A_LINE = /^\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/;

/** In lower case, and that of the packed file where the name ends in .gz. */
export function extensionOf(path: string): string {
  return extname(path.toLowerCase().replace(/\.gz$/, ''));
}

export function isRecordFile(path: string): boolean {
  return RECORD_EXTENSIONS.includes(extensionOf(path)) || WIKIEXTRACTOR_SHARD.test(basename(path));
}

/** The records of a file. `header` is what the first row of a table must name. */
export async function* readRows(path: string, header: Header, onAside?: OnAside): AsyncGenerator<Row> {
  const extension = extensionOf(path);
  if (WORKBOOKS.includes(extension)) throw new InputError(`${path}: this is a workbook. Save it as "CSV UTF-8".`);
  if (extension === '.parquet') return yield* readParquetRows(path);
  if (extension === '.csv' || extension === '.tsv') return yield* readTableRows(path, header, onAside);

  // Names do not tell the rest apart: Hugging Face saves JSON Lines as .json, and WikiExtractor gives no extension.
  const start = await startOf(path);
  if (start.startsWith('<doc ')) throw new InputError(`${path}: run WikiExtractor again with --json.`);
  if (!/^[[{]/.test(start) && !extension.includes('json')) return yield* readTableRows(path, header, onAside);
  const isNamedLines = ['.jsonl', '.ndjson', ''].includes(extension);
  const isLines = isNamedLines ? !start.startsWith('[') : ONE_OBJECT_A_LINE.test(start);
  if (!isLines) return yield* readJsonRows(path, onAside);
  for await (const { value, line } of readJsonLines(path)) yield { value, place: `${path}:${line}` };
}

async function startOf(path: string): Promise<string> {
  for await (const piece of streamText(path)) if (piece.trim() !== '') return piece.trimStart();
  return '';
}
