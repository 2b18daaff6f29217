import type { AsyncBuffer } from 'hyparquet';
import type { Meter } from '../../harness/core/progress.ts';
import { parquetRows } from '../../harness/formats/parquet.ts';
import type { SourcedDocument } from '../files/corpus.ts';

/** A pinned file's columns are known and its ids distinct, so this spares the memory that checking millions would take. */
export async function* passagesIn(file: AsyncBuffer, idColumn?: string): AsyncGenerator<SourcedDocument> {
  for await (const row of parquetRows(file, [...(idColumn ? [idColumn] : []), 'title', 'text'])) {
    yield { id: idColumn && String(row[idColumn]), title: String(row.title ?? ''), text: String(row.text ?? '') };
  }
}

export async function* metered<Item>(items: AsyncIterable<Item>, meter: Meter): AsyncGenerator<Item> {
  try {
    for await (const item of items) {
      meter.advance();
      yield item;
    }
  } finally {
    meter.finish();
  }
}
