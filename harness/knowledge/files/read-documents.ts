import { stat } from 'node:fs/promises';
import { remember } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { unreadable } from '../../core/reading.ts';
import { isProse } from '../../formats/prose.ts';
import { UniqueIds } from '../../formats/record.ts';
import { isRecordFile } from '../../formats/rows.ts';
import type { SourceDocument } from '../document.ts';
import { readProseDocument } from './prose-document.ts';
import { documentOfRow, recordsOf } from './record-documents.ts';
import { type SourceFile, sourceFilesAt } from './source-files.ts';

/**
 * Streams the documents of a folder or a file. A file that is not read, or that holds nothing, gives a document with
 * no text, so that intake can refuse it by name.
 */
export async function* readDocuments(path: string, options: { maxBytes: number }): AsyncGenerator<SourceDocument> {
  const idsByTenant = new Map<string | undefined, UniqueIds>();
  const registered = (document: SourceDocument, place: string): SourceDocument => {
    remember(idsByTenant, document.tenant, () => new UniqueIds()).add(document.id, place);
    return document;
  };

  for (const file of await sourceFilesAt(path)) {
    try {
      const stats = await stat(file.path);
      // Opening a pipe or a device could wait forever.
      const hasContent = stats.isFile() && stats.size > 0;
      if (hasContent && isProse(file.path)) {
        yield registered(await readProseDocument(file, stats.size, options.maxBytes), file.path);
        continue;
      }
      let records = 0;
      if (hasContent && isRecordFile(file.path)) {
        for await (const row of recordsOf(file)) {
          records++;
          yield registered(documentOfRow(row, file), row.place);
        }
      }
      if (records === 0) yield registered(unread(file), file.path);
    } catch (error) {
      throw error instanceof InputError ? error : unreadable(file.path, error);
    }
  }
}

const unread = ({ id, type }: SourceFile): SourceDocument => ({ id, type, text: '' });
