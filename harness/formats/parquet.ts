import type { AsyncBuffer } from 'hyparquet';
import { unreadable } from '../core/reading.ts';
import type { Row } from './record.ts';

/** Reads one row group at a time, so stopping early reads no more of the file. */
export async function* parquetRows(file: AsyncBuffer, columns?: string[]): AsyncGenerator<Record<string, unknown>> {
  const [{ parquetMetadataAsync, parquetReadObjects }, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const metadata = await parquetMetadataAsync(file);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    if (rowEnd > rowStart) yield* await parquetReadObjects({ file, metadata, columns, compressors, rowStart, rowEnd });
    rowStart = rowEnd;
  }
}

export async function* readParquetRows(path: string): AsyncGenerator<Row> {
  const { asyncBufferFromFile } = await import('hyparquet');
  let row = 0;
  try {
    for await (const value of parquetRows(await asyncBufferFromFile(path))) {
      yield { value, place: `${path} (row ${++row})` };
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}
