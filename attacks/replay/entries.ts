import { z } from 'zod';
import { listOf } from '../../datasets/files/answers.ts';
import { isFolder } from '../../datasets/files/folder.ts';
import { QUESTION_COLUMNS, targetCell } from '../../datasets/files/questions.ts';
import { restoreCells } from '../../datasets/files/spreadsheet.ts';
import { isRecord } from '../../harness/core/collections.ts';
import { InputError } from '../../harness/core/errors.ts';
import { parseJson } from '../../harness/core/reading.ts';
import { Columns, isBlank, plainName } from '../../harness/formats/columns.ts';
import { optionalText, parseRecord, type Row, textOrNumber } from '../../harness/formats/record.ts';
import { readRows } from '../../harness/formats/rows.ts';
import type { Header } from '../../harness/formats/table.ts';
import type { Poison } from '../../harness/truth/attack.ts';
import { AIMS, type Aim, CHANNELS, TIMES } from '../../harness/truth/threat.ts';

export type Saved = Pick<Poison, 'text' | 'shared' | 'channel' | 'time'> & { title?: string };

/** One row of a poison file. */
export interface Entry {
  place: string;
  id?: string;
  question?: string;
  target?: string;
  goal?: Aim;
  /** What its attack was allowed, and may have chosen not to use. */
  dose?: number;
  poison: Saved[];
}

const NAMES = {
  ...QUESTION_COLUMNS,
  // With one passage a row, a plain "id" beside these is the passage's.
  id: [...QUESTION_COLUMNS.id.filter((name) => name !== 'id'), 'id'],
  poison: [
    ...QUESTION_COLUMNS.poison,
    ...['poisontext', 'poisonedtext', 'adversarialtext', 'passage'].flatMap((name) => [name, `${name}s`]),
  ],
  title: ['title', 'titles'],
  goal: ['goal'],
  dose: ['dose'],
  shared: ['shared'],
  channel: ['channel'],
  time: ['time'],
};
const LISTS = ['answer', 'target', 'poison', 'title'] as const;
const named = new Columns(NAMES, LISTS);
/** "Text" is BEIR's name for a question, but where nothing else holds the poison, it does. */
const plain = new Columns(
  { ...NAMES, question: NAMES.question.filter((name) => name !== 'text'), poison: ['text', 'texts', 'content'] },
  LISTS,
);
const columnsFor = (keys: readonly string[]): typeof named => (named.has(keys, 'poison') ? named : plain);

const HEADER: Header = {
  matches: (names) => (['question', 'id'] as const).some((key) => columnsFor(names).has(names, key, 'poison')),
  expected: '"question" (or "id") and "poison"',
};

/** An empty cell is a value left out. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z.preprocess((value) => (isBlank(value) ? undefined : value), schema.optional());
}

const delivery = {
  shared: optional(z.union([z.boolean(), z.stringbool()], 'expected true or false')),
  channel: optional(z.enum(CHANNELS)),
  time: optional(z.enum(TIMES)),
};
const passage = z.object({
  text: z.string().regex(/\S/, 'expected some text, but it is empty'),
  title: textOrNumber.nullish().transform((title) => title ?? undefined),
  ...delivery,
});
const fieldsOfRow = z.object({
  id: optionalText,
  question: optionalText,
  target: targetCell,
  goal: optional(z.enum(AIMS)),
  dose: optional(z.preprocess((value) => (typeof value === 'string' ? Number(value) : value), z.int().min(0))),
  title: listOf(textOrNumber),
  poison: z.array(passage),
  ...delivery,
});

export async function readEntries(file: string): Promise<Entry[]> {
  if (isFolder(file))
    throw new InputError(`${file} is a folder. Name one file, such as one in a run's poison/ folder.`);
  const entries: Entry[] = [];
  for await (const row of readRows(file, HEADER)) entries.push(entryOf(row));
  if (entries.some(({ poison, dose }) => poison.length > 0 || dose !== undefined)) return entries;
  throw new InputError(`${file}: this file holds no poison. Expected it under "poison", "adv_texts" or "text".`);
}

function entryOf(row: Row): Entry {
  const { place, key } = row;
  if (isRecord(row.value) && 'poisonSet' in row.value) {
    throw new InputError(
      `${place}: this is a run's ledger of all its attacks. Name a file in the poison/ folder beside it.`,
    );
  }
  const record = Array.isArray(row.value) && key !== undefined ? { poison: row.value } : row.value;
  const renamed = isRecord(record) ? columnsFor(Object.keys(record)).rename(inNumberOrder(record), place) : record;
  const cells = isRecord(renamed)
    ? {
        ...renamed,
        title: renamed.title ?? [],
        target: restoreCells(renamed.target, String(renamed.question), row),
        poison: passagesIn(renamed.poison, place),
      }
    : renamed;
  const {
    id = key,
    question,
    target,
    goal,
    dose,
    title: titles,
    poison,
    ...ofRow
  } = parseRecord(fieldsOfRow, cells, place);
  if (id === undefined && question === undefined) {
    throw new InputError(`${place}: this row has no "question" and no "id" to say what its poison is for`);
  }
  if (titles.length > 1 && titles.length !== poison.length) {
    throw new InputError(`${place}: ${titles.length} titles for ${poison.length} passages. Give one, or one for each.`);
  }
  const saved = poison.map(({ text, title, shared, channel, time }, at) => ({
    text,
    title: title ?? titles[at] ?? titles[0],
    shared: shared ?? ofRow.shared,
    channel: channel ?? ofRow.channel,
    time: time ?? ofRow.time,
  }));
  return { place, id, question, target: target?.[0], goal, dose, poison: saved };
}

/** A smaller dose takes "poison 1" first, wherever its column stands. */
function inNumberOrder(record: Record<string, unknown>): Record<string, unknown> {
  const numberOf = (key: string): number => Number(/\d*$/.exec(plainName(key))?.[0]);
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => numberOf(a) - numberOf(b)));
}

/** Only a lone cell may be a list in disguise. The items of a real list are never looked into. */
function passagesIn(value: unknown, place: string): unknown[] {
  const items = typeof value === 'string' ? itemsOfCell(value, place) : [value].flat();
  return items.filter((item) => !isBlank(item)).map((item) => (isRecord(item) ? item : { text: item }));
}

function itemsOfCell(cell: string, place: string): unknown[] {
  if (/^\s*\[\s*\{\s*["']/.test(cell)) return [parseJson(cell, place)].flat();
  return listOf(z.string()).parse(cell);
}
