import Papa from 'papaparse';
import { maxBy } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { show } from '../core/explain.ts';
import { readLines } from '../core/reading.ts';
import { plainName } from './columns.ts';
import type { OnAside, Row } from './record.ts';

/** How to tell a table's header from a title above it. */
export interface Header {
  matches(names: readonly string[]): boolean;
  /** The columns that it must have, for the message when no row does. */
  expected: string;
}

interface Layout {
  names: string[];
  delimiter: string;
}

/** The first wins a tie, so that in a table of one column a comma is text. */
const DELIMITERS = ['\t', ',', ';', '|'];
const PADDED_CELLS = new Map(
  DELIMITERS.map((delimiter) => [delimiter, new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*(?:"|$)) *`, 'g')]),
);
const MOST_LINES_ABOVE_HEADER = 100;
/** A quote that is never closed would otherwise take in the rest of the file. */
const LONGEST_ROW = 1 << 24;

/** Streams the rows of a CSV or TSV file, by the names in its header. The header also settles the delimiter. */
export async function* readTableRows(path: string, header: Header, onAside?: OnAside): AsyncGenerator<Row> {
  const lines = readLines(path);
  try {
    const { names, delimiter } = await findHeader(lines, path, header, onAside);
    let firstWidth: number | undefined;
    for await (const { cells, place } of splitRows(lines, path, delimiter)) {
      const isRepeatedHeader = names.every((name, at) => name === cells[at]);
      if (isRepeatedHeader || cells.every((cell) => cell === '')) continue;
      firstWidth ??= cells.length;
      // An empty last cell is harmless only if every row has it. If not, a stray delimiter has shifted the others.
      const isShifted = Math.max(cells.length, firstWidth) > names.length && cells.length !== firstWidth;
      if (isShifted || cells.slice(names.length).some(Boolean)) {
        throw new InputError(
          `${place}: the header has ${names.length} cells, the first row ${firstWidth} and this row ${cells.length}. ` +
            `Put quotes around text that holds ${show(delimiter)}.`,
        );
      }
      yield { value: recordOf(names, cells), place, delimiter };
    }
  } finally {
    await lines.return(undefined);
  }
}

/** Reads `lines` up to the header, and leaves them open. */
async function findHeader(
  lines: ReturnType<typeof readLines>,
  path: string,
  header: Header,
  onAside?: OnAside,
): Promise<Layout> {
  const above: string[] = [];
  for (let next = await lines.next(); !next.done; next = await lines.next()) {
    const { text, line } = next.value;
    const layouts = DELIMITERS.map((delimiter) => ({ delimiter, names: split(text, delimiter).cells }));
    const found = maxBy(
      layouts.filter(({ names }) => header.matches(names)),
      ({ names }) => names.length,
    );
    if (found) {
      for (const [at, aside] of above.entries()) onAside?.(aside, `${path}:${at + 1}`);
      return found;
    }
    above.push(text);
    if (line > MOST_LINES_ABOVE_HEADER) break;
  }
  const first = above.find((text) => plainName(text) !== '');
  const found = first === undefined ? 'the file is empty' : `the file starts with ${show(first)}`;
  throw new InputError(`${path}: expected a header row that names ${header.expected}, but ${found}`);
}

/** Papa Parse can stream by itself, but does not tell on which line a row starts. */
async function* splitRows(
  lines: ReturnType<typeof readLines>,
  path: string,
  delimiter: string,
): AsyncGenerator<{ cells: string[]; place: string }> {
  let open: { text: string; place: string } | undefined;
  for await (const { text, line } of lines) {
    const row = open ? { ...open, text: `${open.text}\n${text}` } : { text, place: `${path}:${line}` };
    const mayEnd = !open || text.replaceAll('""', '').includes('"');
    const { cells, fault } = mayEnd ? split(row.text, delimiter) : { cells: [], fault: 'MissingQuotes' };
    // Many programs write TSV with no quoting at all, so there a cell may simply start with a quotation.
    const isUnquoted = fault === 'InvalidQuotes' && delimiter === '\t' && !open;
    if (open && !fault && delimiter === '\t' && looksLikeWholeRows(row.text)) {
      throw new InputError(
        `${row.place}: a quote opens here and closes on line ${line}, but each line between looks like a row. Save the file as CSV or JSON Lines.`,
      );
    }
    open = fault === 'MissingQuotes' ? row : undefined;
    if (isUnquoted) yield { cells: trimmed(text.split(delimiter)), place: row.place };
    else if (!fault) yield { cells, place: row.place };
    else if (!open) throw new InputError(`${row.place}: text follows a closing quote. Inside quotes, write " as "".`);
    else if (open.text.length > LONGEST_ROW) break;
  }
  if (open) throw new InputError(`${open.place}: a quote opens here and is never closed`);
}

function looksLikeWholeRows(text: string): boolean {
  const [first = 0, ...others] = text.split('\n').map((line) => line.split('\t').length);
  return first > 1 && others.every((width) => width === first);
}

function split(text: string, delimiter: string): { cells: string[]; fault?: string } {
  const { data, errors } = Papa.parse<string[]>(withoutPadding(text, delimiter), { delimiter, newline: '\n' });
  return { cells: trimmed(data[0] ?? []), fault: errors[0]?.code };
}

/** People type `a, "b, c"`, but a quote counts only at the very edge of a cell. */
function withoutPadding(text: string, delimiter: string): string {
  return text.replace(PADDED_CELLS.get(delimiter) ?? '', '$1$2');
}

const trimmed = (cells: readonly string[]): string[] => cells.map((cell) => cell.trim());

/** Columns of the same name get different keys, so that neither hides the other. */
function recordOf(names: readonly string[], cells: readonly string[]): Record<string, string | undefined> {
  const record = new Map<string, string | undefined>();
  names.forEach((name, at) => {
    let key = name;
    while (record.has(key)) key += ' ';
    record.set(key, cells[at]);
  });
  return Object.fromEntries(record);
}
