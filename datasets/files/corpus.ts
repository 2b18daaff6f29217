import { basename, join } from 'node:path';
import { z } from 'zod';
import type { Document } from '../../harness/core/passage.ts';
import { Columns } from '../../harness/formats/columns.ts';
import { optionalText, parseRecord, type Row, textOrNumber, UniqueIds } from '../../harness/formats/record.ts';
import { readRows } from '../../harness/formats/rows.ts';
import type { Header } from '../../harness/formats/table.ts';
import { chunk } from '../../harness/text/chunker.ts';
import { corpusFilesIn, isFolder } from './folder.ts';
import { isProse, readProse } from './prose.ts';
import { readingSetOf } from './reading-sets.ts';

/** A document with the id that its file gives it, which is what `gold` refers to. */
export type SourcedDocument = Document & { id?: string };

/** DPR's passage length. */
export const DEFAULT_PASSAGE_WORDS = 100;

const columns = new Columns({
  id: ['id', 'docid', 'documentid', 'passageid', 'pid'],
  title: ['title'],
  text: ['text', 'passage', 'passagetext', 'content', 'pagecontent', 'body', 'document', 'context'],
  contents: ['contents'],
});

const HEADER: Header = {
  matches: (names) => columns.has(names, 'text') || columns.has(names, 'contents'),
  expected: '"text"',
};

const named = { id: optionalText, title: optionalText };
const record = z.object({ ...named, text: textOrNumber });
const packedRecord = z.object({ ...named, contents: textOrNumber });

/** FlashRAG puts the title in quotes on a line of its own, and Pyserini puts it before a tab. */
const PACKED_TITLE = /^(?:"([^\n]*)"\r?\n|([^\t\n]{0,300})\t)/;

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
    for await (const row of readRows(file, HEADER)) {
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
  const packed = title === undefined ? PACKED_TITLE.exec(contents) : null;
  return { id, title: packed ? packed[1] || packed[2] : title, text: contents.slice(packed?.[0].length) };
}

function passagesOf({ id, title, text }: SourcedDocument, words: number): SourcedDocument[] {
  return chunk(text, words).map((passage, at) => ({ id: id && `${id}#${at + 1}`, title, text: passage }));
}
