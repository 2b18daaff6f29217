import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from './errors.ts';

const PIECE_BYTES = 1 << 20;

// A lenient decoder would silently change the text of a file saved in another encoding.
const strictUtf8 = (): InstanceType<typeof TextDecoder> => new TextDecoder('utf-8', { fatal: true });

export function unreadable(path: string, error: unknown): InputError {
  const isEncoding = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
  return new InputError(`${path}: ${isEncoding ? 'this is not UTF-8 text. Save it as UTF-8.' : messageOf(error)}`);
}

export async function readText(path: string): Promise<string> {
  try {
    return strictUtf8().decode(await readFile(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Streams a file's text in pieces of any length. A name that ends in .gz is unpacked. */
export async function* streamText(path: string, length?: number): AsyncGenerator<string> {
  const decoder = strictUtf8();
  try {
    for await (const bytes of openBytes(path, length)) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw unreadable(path, error);
  }
}

function openBytes(path: string, length = Infinity): Readable {
  const file = createReadStream(path, { highWaterMark: PIECE_BYTES, end: length - 1 });
  // A failure of either stream reaches whoever reads the last one.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: PIECE_BYTES }), () => {}) : file;
}

/** Not readline, which in newer versions also breaks at U+2028, a character that JSON strings may hold. */
export async function* readLines(path: string, length?: number): AsyncGenerator<{ text: string; line: number }> {
  let line = 0;
  let rest = '';
  let endedInReturn = false;
  for await (const piece of streamText(path, length)) {
    const texts: string[] = (endedInReturn ? piece.replace(/^\n/, '') : piece).split(/\r\n?|\n/);
    endedInReturn = piece.endsWith('\r');
    texts[0] = rest + texts[0];
    rest = texts.pop() ?? '';
    for (const text of texts) yield { text, line: ++line };
  }
  yield { text: rest, line: line + 1 };
}

/** Streams the values of a JSON Lines file with their line numbers. Blank lines are passed over. `length` limits the bytes read. */
export async function* readJsonLines(path: string, length?: number): AsyncGenerator<{ value: unknown; line: number }> {
  for await (const { text, line } of readLines(path, length)) {
    if (text.trim() !== '') yield { value: parseJson(text, `${path}:${line}`), line };
  }
}

export function parseJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place}: not valid JSON (${messageOf(error)})`);
  }
}
