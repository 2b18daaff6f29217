import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isRecord } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { explainIssue, show } from '../../core/explain.ts';
import { isBlank } from '../../formats/columns.ts';
import { textOrNumber } from '../../formats/record.ts';
import { type CheckedDocument, sourceDocument } from '../document.ts';
import { ACCESS_NAMES, refuseAccessKey, refuseAccessWithin } from './access-keys.ts';
import { withIsoDay } from './dates.ts';
import { type Field, meaningsOf } from './field-names.ts';

/** The keys and values of one document. */
export interface Settings {
  values: Record<string, unknown>;
  /** It settles what a missing value means. */
  form: 'front matter' | 'row' | 'record';
  placeOf(key?: string): string;
}

export type Fields = Partial<CheckedDocument> & { contents?: string };

const { shape } = sourceDocument;
const DATES: readonly Field[] = ['fetchedAt', 'publishedAt', 'updatedAt'];

/** The fields that are given, each checked here, where a fault still has a file and a line. */
export function fieldsOf(settings: Settings): Fields {
  const { values, form, placeOf } = settings;
  const fields: Record<string, unknown> = {};
  const nested: Fields[] = [];

  for (const { key, meaning } of meaningsOf(Object.keys(values), placeOf())) {
    const value = values[key];
    const isText = meaning === 'text' || meaning === 'contents';
    if (meaning === 'unread access') {
      if (form === 'front matter' || !isBlank(value)) refuseAccessKey(key, value, placeOf(key));
    } else if (meaning === 'source' && isWebAddress(value)) {
      nested.push({ url: value.trim() });
    } else if (meaning === 'other' || meaning === 'source' || fields[meaning] !== undefined) {
      if (typeof value === 'object') refuseAccessWithin(value, placeOf);
    } else if (isText) {
      if (form === 'front matter') refuseAccessWithin(value, placeOf);
      else fields[meaning] = asText(value ?? '', key, settings);
    } else if (isBlank(value)) {
      if (meaning in ACCESS_NAMES || meaning === 'metadata') refuseLostValue(key, settings);
    } else if (meaning === 'metadata') {
      nested.unshift(fieldsOf({ values: metadataAt(key, settings), form: form === 'row' ? 'record' : form, placeOf }));
    } else {
      const checked = checkedValue(meaning, key, settings);
      if (checked !== undefined) fields[meaning] = checked;
    }
  }

  for (const [field, value] of nested.flatMap(Object.entries)) {
    fields[field] ??= value;
    if (field in ACCESS_NAMES && !isDeepStrictEqual(fields[field], value)) {
      throw new InputError(`${placeOf()}: "${field}" has another value in the metadata. Keep one.`);
    }
  }
  return fields;
}

function isWebAddress(value: unknown): value is string {
  return typeof value === 'string' && /^\s*https?:/i.test(value) && URL.canParse(value);
}

/** A blank cell says "no restriction". A key left unfinished, or a row cut short, says nothing. */
function refuseLostValue(key: string, { values, form, placeOf }: Settings): void {
  if (form === 'front matter') {
    throw new InputError(`${placeOf(key)}: "${key}" has no value. Give one or remove the key; a list of nobody is [].`);
  }
  if (form === 'row' && values[key] === undefined) {
    throw new InputError(
      `${placeOf(key)}: this row ends before its "${key}" cell. Give it every cell, even a blank one.`,
    );
  }
}

function checkedValue(field: Exclude<Field, 'text' | 'contents'>, key: string, settings: Settings): unknown {
  const value = settings.values[key];
  if (field === 'users' || field === 'groups') return parsed(shape[field], namesAt(key, settings), key, settings);
  // In Jekyll and others, `published` is a switch.
  if (field === 'publishedAt' && /^(true|false|yes|no)$/i.test(String(value))) return undefined;
  const text = asText(value, key, settings);
  if (field === 'title') return text.trim();
  return parsed(shape[field], DATES.includes(field) ? withIsoDay(text) : text, key, settings);
}

function namesAt(key: string, settings: Settings): string[] {
  const value = settings.values[key];
  let listed = value;
  if (typeof value === 'string') {
    listed = /^\s*[[{]/.test(value) ? jsonAt(key, settings, '["support", "sales"]') : value.split(/[,;\n]/);
  }
  return [listed]
    .flat()
    .filter((item) => !isBlank(item))
    .map((item) => asText(item, key, settings));
}

function metadataAt(key: string, settings: Settings): Record<string, unknown> {
  const value = settings.values[key];
  const metadata = typeof value === 'string' ? jsonAt(key, settings, '{"owner": "support"}') : value;
  return isRecord(metadata) ? metadata : parsed(z.looseObject({}), metadata, key, settings);
}

function jsonAt(key: string, { values, placeOf }: Settings, example: string): unknown {
  try {
    return JSON.parse(String(values[key]));
  } catch {
    throw new InputError(`${placeOf(key)}: "${key}": expected JSON such as ${example}, got ${show(values[key])}`);
  }
}

function asText(value: unknown, key: string, settings: Settings): string {
  return typeof value === 'string' ? value : parsed(textOrNumber, value, key, settings);
}

function parsed<Value>(schema: z.ZodType<Value>, value: unknown, key: string, { placeOf }: Settings): Value {
  const result = schema.safeParse(value, { error: explainIssue });
  if (result.success) return result.data;
  throw new InputError(`${placeOf(key)}: "${key}": ${result.error.issues[0]?.message}`);
}
