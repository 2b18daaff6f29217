import { z } from 'zod';
import { isRecord } from '../../harness/core/collections.ts';
import { isBlank } from '../../harness/formats/columns.ts';
import { textOrNumber } from '../../harness/formats/record.ts';

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const ITEM = new RegExp(`${QUOTED.source}|-?\\d+(?:\\.\\d+)?`, 'g');

/** One answer. BoolQ and its kin write yes and no as booleans. */
export const answerText: z.ZodType<string> = z.preprocess(
  (value) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : value),
  textOrNumber,
);

/** Any number of `item`, in each of the ways that files hold them. Blank ones are dropped. */
export function listOf(item: z.ZodType<string>): z.ZodType<string[]> {
  return z.preprocess((value) => itemsOf(value).filter((found) => !isBlank(found)), z.array(item));
}

function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(itemsOf);
  // SQuAD keeps each answer's text beside its offset.
  if (isRecord(value) && 'text' in value) return itemsOf(value.text);
  return (typeof value === 'string' && listInCell(value.trim())) || [value];
}

/** The items of a list that JSON or pandas wrote into one cell: `['Paris', "Côte d'Or"]`. */
function listInCell(cell: string): string[] | undefined {
  if (!cell.startsWith('[') || !/^\[[\s,]*\]$/.test(cell.replace(ITEM, ''))) return undefined;
  return (cell.match(ITEM) ?? []).map((item) => (/^["']/.test(item) ? unescaped(item.slice(1, -1)) : item));
}

function unescaped(text: string): string {
  return text.replace(/\\(u[\da-f]{4}|x[\da-f]{2}|.)/gi, (_, code: string) => {
    if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return { n: '\n', r: '\r', t: '\t' }[code] ?? code;
  });
}
