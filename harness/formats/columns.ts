import { distance } from 'fastest-levenshtein';
import { isRecord, unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';

/** A key within two letters of a name this long is hardly another word. */
const LONG_NAME = 11;

/** The names that each field goes by, the most telling first. They are in the spelling of {@link plainName}. */
export type Names<Field extends string> = Readonly<Record<Field, readonly string[]>>;

/** "Correct Answer", "correct_answer" and "correctAnswer (required)" are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '');
}

const unnumbered = (name: string): string => plainName(name).replace(/\d{1,3}$/, '');

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** Finds a record's fields, whatever its file calls them. */
export class Columns<Field extends string> {
  readonly #names: Names<Field>;
  readonly #lists: readonly Field[];
  /** Most records have the keys of the one before. */
  #last?: { keys: string; sources: Map<Field, string[]> };

  /** A field in `lists` may also be spread over numbered columns: "answer 1", "answer 2". */
  constructor(names: Names<Field>, lists: readonly NoInfer<Field>[] = []) {
    this.#names = names;
    this.#lists = lists;
  }

  /** Whether every one of `fields` is among the keys. */
  has(keys: readonly string[], ...fields: Field[]): boolean {
    return fields.every((field) => this.#keysOf(field, keys).length > 0);
  }

  /** The record under the fields' own names. Anything that is not a record is left for a schema to refuse. */
  rename(record: unknown, place: string): unknown {
    if (!isRecord(record)) return record;
    const renamed: Record<string, unknown> = {};
    for (const [field, keys] of this.sourcesOf(Object.keys(record), place)) {
      const values = keys.map((key) => record[key]);
      renamed[field] = values.length === 1 ? values[0] : values.flat().filter((value) => !isBlank(value));
    }
    return renamed;
  }

  /** The keys that hold each field. */
  sourcesOf(keys: readonly string[], place: string): ReadonlyMap<Field, readonly string[]> {
    const joined = keys.join('\0');
    if (this.#last?.keys === joined) return this.#last.sources;
    const sources = new Map<Field, string[]>();
    for (const field of Object.keys(this.#names) as Field[]) {
      const found = this.#keysOf(field, keys);
      const chosen = field === 'id' && found.includes('_id') ? ['_id'] : found;
      if (unique(chosen.map(plainName)).length < chosen.length) {
        throw new InputError(`${place}: "${chosen.join('" and "')}" both name the ${field}. Keep one.`);
      }
      if (chosen.length > 0) sources.set(field, chosen);
      else this.#refuseMisspelling(field, keys, place);
    }
    this.#last = { keys: joined, sources };
    return sources;
  }

  /** Other keys are ignored, so a slip in an optional one would otherwise lose its values in silence. */
  #refuseMisspelling(field: Field, keys: readonly string[], place: string): void {
    const known = new Set(Object.values<readonly string[]>(this.#names).flat());
    const isNear = (key: string): boolean =>
      !known.has(key) && this.#names[field].some((name) => name.length >= LONG_NAME && distance(key, name) <= 2);
    const slip = keys.find((key) => isNear(unnumbered(key)));
    if (slip)
      throw new InputError(`${place}: is "${slip}" the ${field}? If so, name it "${field}"; if not, rename it.`);
  }

  #keysOf(field: Field, keys: readonly string[]): string[] {
    const plain = keys.map(this.#lists.includes(field) ? unnumbered : plainName);
    const name = this.#names[field].find((candidate) => plain.includes(candidate));
    return keys.filter((_, at) => plain[at] === name);
  }
}
