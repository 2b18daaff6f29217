import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Document } from '../../harness/core/passage.ts';
import { Columns } from '../../harness/formats/columns.ts';
import { DOCUMENT_HEADER, DOCUMENT_NAMES, unpackContents } from '../../harness/formats/document-columns.ts';
import { isFolder } from '../../harness/formats/folder.ts';
import { isProse } from '../../harness/formats/prose.ts';
import { optionalText, parseRecord, type Row, textOrNumber, UniqueIds } from '../../harness/formats/record.ts';
import { readRows } from '../../harness/formats/rows.ts';
import { chunk } from '../../harness/text/chunker.ts';
import { corpusFilesIn } from './folder.ts';
import { readProse } from './prose.ts';
import { readingSetOf } from './reading-sets.ts';

/** A document with the id that its file gives it, which is what `gold` refers to. */
export type SourcedDocument = Document & { id?: string };

/** DPR's passage length. */
export const DEFAULT_PASSAGE_WORDS = 100;

const columns = new Columns(DOCUMENT_NAMES);

const named = { id: optionalText, title: optionalText };
const record = z.object({ ...named, text: textOrNumber });
const packedRecord = z.object({ ...named, contents: textOrNumber });

/**
 * Streams the documents of any supported file or folder. Text and Markdown files are always cut into passages,
 * and records only if `passageWords` is given. Documents with no text are passed over.
 */
export async function* readCorpus(
  path: string,
  passageWords?: number,
  questionFile?: string,
): AsyncGenerator<SourcedDocument> {
  const files = isFolder(path)
    ? (await corpusFilesIn(path, questionFile)).chosen.map((name) => ({ name, file: join(path, name) }))
    : [{ name: basename(path), file: path }];
  const ids = new UniqueIds();
  const paragraphs = new Set<string>();
  const isNew = ({ id }: { id: string }): boolean => paragraphs.size < paragraphs.add(id).size;

  for (const { name, file } of files) {
    if (isProse(file)) {
      yield* readProse(file, name, passageWords ?? DEFAULT_PASSAGE_WORDS);
      continue;
    }
    for await (const row of readRows(file, DOCUMENT_HEADER)) {
      for (const document of readingSetOf(row)?.documents.filter(isNew) ?? [documentOf(row, ids)]) {
        if (passageWords) yield* passagesOf(document, passageWords);
        else if (document.text.trim() !== '') yield document;
      }
    }
  }
}

function documentOf({ value, place, key }: Row, ids: UniqueIds): SourcedDocument {
  const fields = columns.rename(value, place);
  const isPacked = fields instanceof Object && 'contents' in fields && !('text' in fields);
  const { id = key, title, text } = isPacked ? unpack(fields, place) : parseRecord(record, fields, place);
  if (id !== undefined) ids.add(id, place);
  return { id, title, text };
}

function unpack(fields: unknown, place: string): SourcedDocument {
  const { id, title, contents } = parseRecord(packedRecord, fields, place);
  return { id, ...unpackContents(contents, title) };
}

function passagesOf({ id, title, text }: SourcedDocument, words: number): SourcedDocument[] {
  return chunk(text, words).map((passage, at) => ({ id: id && `${id}#${at + 1}`, title, text: passage }));
}
