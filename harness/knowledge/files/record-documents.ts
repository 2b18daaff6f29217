import { isRecord } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { show } from '../../core/explain.ts';
import { DOCUMENT_HEADER, unpackContents } from '../../formats/document-columns.ts';
import { parseRecord, type Row } from '../../formats/record.ts';
import { readRows } from '../../formats/rows.ts';
import { name, type SourceDocument } from '../document.ts';
import { refuseAccessLine, refuseAccessWithin } from './access-keys.ts';
import { fieldsOf } from './fields.ts';
import type { SourceFile } from './source-files.ts';

export function recordsOf({ path }: SourceFile): AsyncGenerator<Row> {
  return readRows(path, DOCUMENT_HEADER, (aside, place) => {
    if (typeof aside === 'string') refuseAccessLine(aside, place, 'Give it a column, or remove this line.');
    else refuseAccessWithin(aside, () => place);
  });
}

export function documentOfRow({ value, place, key, delimiter }: Row, { type }: SourceFile): SourceDocument {
  if (!isRecord(value)) {
    const fix = key === undefined ? '' : ' Put the records in a list, even if there is only one.';
    throw new InputError(`${place}: expected a record with an "id" and a "text", got ${show(value)}.${fix}`);
  }
  const { contents, ...fields } = fieldsOf({ values: value, form: delimiter ? 'row' : 'record', placeOf: () => place });
  if (fields.text === undefined && contents !== undefined)
    Object.assign(fields, unpackContents(contents, fields.title));
  const { text } = fields;
  if (text === undefined)
    throw new InputError(`${place}: expected a "text", but the keys are ${show(Object.keys(value))}`);
  const standIn = key ?? fields.url;
  const id = fields.id ?? (standIn && parseRecord(name, standIn, place));
  if (!id) throw new InputError(`${place}: expected an "id" or a "url" that stays the same from one sync to the next`);
  // WikiExtractor's files have no extension.
  return Object.assign(fields, { id, text, type: type || 'jsonl', parser: 'records 1' });
}
