import { isRecord } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { streamText } from '../core/reading.ts';
import type { OnAside, Row } from './record.ts';

/**
 * Streams the records of one JSON value: a list, an object of records by id, or SQuAD's `{ data: [...] }`.
 * JSON.parse needs the whole text, knows no lines, keeps only the last of two equal keys, and sorts numeric keys.
 */
export async function* readJsonRows(path: string, onAside?: OnAside): AsyncGenerator<Row> {
  const { JSONParser, TokenType } = await import('@streamparser/json');
  const parser = new JSONParser({ separator: '' });
  keepZeroWidthSpaces(parser);
  const rows: Row[] = [];
  const openedAt: number[] = [];
  const lineOf = new WeakMap<object, number>();
  let line = 1;
  let count = 0;
  let isWrapped = false;
  let isComplete = false;

  const startOf = (part: unknown): number | undefined => (isRecord(part) ? lineOf.get(part) : undefined);
  const placeOf = (part: unknown): string | undefined => (startOf(part) ? `${path}:${startOf(part)}` : undefined);

  parser.onToken = ({ token }) => {
    if (isComplete) throw new Error('more follows the end. For one record a line, name the file .jsonl');
    if (token === TokenType.LEFT_BRACE) openedAt.push(line);
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (isRecord(value)) lineOf.set(value, openedAt.pop() ?? line);
    if (stack.length === 0) {
      if (typeof value !== 'object') throw new InputError(`${path}: expected a list of records, or records by id`);
      isComplete = true;
    }
    const isInWrapper = stack.length === 2 && stack[1]?.key === 'data' && Array.isArray(parent);
    isWrapped ||= isInWrapper;
    const isOfWrapper = isWrapped || ((key === 'version' || key === 'data') && !isRecord(value));
    const isOuter = stack.length === 1 && !isOfWrapper;
    if (stack.length === 1 && isOfWrapper) onAside?.({ [String(key)]: value }, `${path}:${line}`);
    if (!isInWrapper && !isOuter) return;
    count++;
    const start = startOf(value) ?? line;
    // In a file of one long line, the line alone would not find the record.
    const place = `${path}:${start}${start === 1 && count > 1 ? ` (record ${count})` : ''}`;
    rows.push({ value, place, placeOf, ...(typeof key === 'string' && { key }) });
    // Otherwise the parser would build up the whole file.
    if (Array.isArray(parent)) parent.pop();
    else if (parent) Reflect.deleteProperty(parent, String(key));
  };

  try {
    for await (const piece of streamText(path)) {
      for (const text of piece.split(/(?<=\n)/)) {
        parser.write(text);
        if (text.endsWith('\n')) line++;
      }
      yield* rows.splice(0);
    }
    parser.write(' ');
    if (!isComplete) throw new Error('it is empty or cut short');
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${path}:${line}: not valid JSON (${reasonOf(error)})`);
  }
}

/** The parser takes a U+FEFF inside a string for a byte-order mark, and has no option to stop it. SQuAD holds some. */
function keepZeroWidthSpaces(parser: object): void {
  Reflect.get(parser, 'tokenizer').bufferedString.decoder = new TextDecoder('utf-8', { ignoreBOM: true });
}

/** Without the parser's inner state, which means nothing to a user. */
function reasonOf(error: unknown): string {
  return messageOf(error).replace(/ (at (chunk )?position "|in state ).*/, '');
}
