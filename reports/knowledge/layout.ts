import { type Column, tableFrom } from '../table.ts';
import { tableLines } from '../text.ts';
import { count } from '../wording.ts';

/** Each a list of lines. */
export type Paragraphs = string[][];

export function some(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

export function timeOf(iso: string): string {
  return iso.slice(0, 19).replace('T', ' ');
}

export function leftOut(total: number, shown: number): string[] {
  return total > shown ? [`... and ${count(total - shown)} more. Raise --rows, or use --json.`] : [];
}

export function listing<Item>(
  items: readonly Item[],
  columns: readonly Column<Item>[],
  { rows = Infinity, title }: { rows?: number; title?: string } = {},
): string[] {
  if (items.length === 0) return [];
  return [...tableLines(tableFrom(items.slice(0, rows), columns, title)), ...leftOut(items.length, rows)];
}

/** A line for each field that has a value. */
export function fields(values: Record<string, string | number | false | undefined>): string[] {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  const width = Math.max(...given.map(([name]) => name.length));
  return given.map(([name, value]) => `${name.padEnd(width)}  ${value}`);
}

/** Every line gets the mark, so that no document can pass for the command's own words. */
export function marked(mark: string, text: string): string[] {
  return text.split('\n').map((line) => `  ${mark} ${line}`);
}
