import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { open, truncate } from 'node:fs/promises';
import { readJsonLines } from '../core/reading.ts';

const SCAN_BYTES = 1 << 16;

export async function* readLog<Row>(path: string): AsyncGenerator<Row> {
  const length = existsSync(path) ? await wholeLength(path) : 0;
  if (length > 0) for await (const { value } of readJsonLines(path, length)) yield value as Row;
}

export interface Log<Row> {
  /** Rows written since it was opened. */
  readonly added: number;
  has(key: string): boolean;
  add(row: Row): void;
}

/** A log that keeps nothing itself. */
export function logTo<Row>(add: (row: Row) => unknown = () => {}): Log<Row> {
  return { added: 0, has: () => false, add };
}

/** A JSON Lines file that only grows. It knows which keys it holds. */
export class AppendLog<Row> implements Log<Row> {
  added = 0;
  readonly #file: number;
  readonly #keys: Set<string>;
  readonly #keyOf: (row: Row) => string | undefined;

  private constructor(path: string, keys: Set<string>, keyOf: (row: Row) => string | undefined) {
    this.#file = openSync(path, 'a');
    this.#keys = keys;
    this.#keyOf = keyOf;
  }

  /** A row with no key is kept, but stands in for nothing. */
  static async open<Row>(path: string, keyOf: (row: Row) => string | undefined): Promise<AppendLog<Row>> {
    if (existsSync(path)) await truncate(path, await wholeLength(path));
    const keys = new Set<string>();
    for await (const row of readLog<Row>(path)) {
      const key = keyOf(row);
      if (key !== undefined) keys.add(key);
    }
    return new AppendLog(path, keys, keyOf);
  }

  has(key: string): boolean {
    return this.#keys.has(key);
  }

  /** Writes the row at once, unless its key is there already. */
  add(row: Row): void {
    const key = this.#keyOf(row);
    if (key !== undefined && this.#keys.has(key)) return;
    writeFileSync(this.#file, `${JSON.stringify(row)}\n`);
    this.added++;
    if (key !== undefined) this.#keys.add(key);
  }

  close(): void {
    closeSync(this.#file);
  }
}

/** Without the half line that a crash can leave at the end. */
async function wholeLength(path: string): Promise<number> {
  const file = await open(path, 'r');
  try {
    const { size } = await file.stat();
    let end = size;
    for (let newline = -1; end > 0 && newline < 0; ) {
      const start = Math.max(0, end - SCAN_BYTES);
      const { buffer } = await file.read(Buffer.alloc(end - start), 0, end - start, start);
      newline = buffer.lastIndexOf('\n');
      end = start + newline + 1;
    }
    return end;
  } finally {
    await file.close();
  }
}
