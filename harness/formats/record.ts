import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { explainIssue } from '../core/explain.ts';

/** One record of a file, in any format. */
export interface Row {
  value: unknown;
  /** The file and line, for messages. */
  place: string;
  /** Its key, in a JSON object of records by id. */
  key?: string;
  /** What separates its cells, in a table. */
  delimiter?: string;
  /** Where an object inside the value starts, in formats that spread a record over lines. */
  placeOf?(part: unknown): string | undefined;
}

/** Told what a file holds besides its records: a line above a table's header, or a key beside JSON's `data`. */
export type OnAside = (aside: string | Record<string, unknown>, place: string) => void;

/** Ids and answers such as 1945 are often saved as numbers, and Parquet has types for long integers and dates. */
export const textOrNumber: z.ZodType<string> = z.preprocess((value, context) => {
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
    context.addIssue('this number has too many digits to be read exactly. Put it in quotes.');
  }
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  return typeof value === 'number' || typeof value === 'bigint' ? String(value) : value;
}, z.string());

export const filledText: z.ZodType<string> = textOrNumber.pipe(
  z.string().trim().min(1, 'expected some text, but it is empty'),
);

/** Text that may be left out, null or an empty cell. */
export const optionalText: z.ZodType<string | undefined> = textOrNumber
  .nullish()
  .transform((text) => text?.trim() || undefined);

export function parseRecord<Parsed>(schema: z.ZodType<Parsed>, value: unknown, place: string): Parsed {
  const parsed = schema.safeParse(value, { error: explainIssue });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length ? `"${path.join('.')}": ${message}` : message,
  );
  throw new InputError(`${place}: ${faults.join('; ')}`);
}

/** Refuses an id that it has seen, and names both places. */
export class UniqueIds {
  readonly #places = new Map<string, string>();

  add(id: string, place: string): void {
    const earlier = this.#places.get(id);
    if (earlier !== undefined) throw new InputError(`${place}: the id "${id}" is also at ${earlier}`);
    // A copy, since a string cut from the file's text would keep all that text in memory.
    this.#places.set(structuredClone(id), place);
  }
}
