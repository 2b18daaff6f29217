import { InputError } from '../../core/errors.ts';

interface Plain<Type> {
  type: Type;
  requiresArg: true;
  describe: string;
}

/** The parser makes a list of a repeated option, and which of two tenants was meant cannot be guessed. */
function single<Value>(given: Value | Value[]): Value {
  if (Array.isArray(given)) throw new InputError(`An option that takes one value got ${given.join(' and ')}.`);
  return given;
}

export function text(describe: string): Plain<'string'> & { coerce(given: string): string } {
  return { type: 'string', requiresArg: true, describe, coerce: single };
}

export function needed(describe: string): ReturnType<typeof text> & { demandOption: true } {
  return { ...text(describe), demandOption: true };
}

export function names(describe: string): Plain<'string'> & { coerce(given: string): string[] } {
  const coerce = (given: string | string[]): string[] => [given].flat().flatMap((list) => list.split(','));
  return { type: 'string', requiresArg: true, describe: `${describe}, with commas between`, coerce };
}

export function wholeNumber(given: string): number {
  if (/^\d{1,9}$/.test(given)) return Number(given);
  throw new InputError(`Expected a whole number, got "${given}".`);
}

export const REASON: { reason: ReturnType<typeof needed> } = { reason: needed('Why, for the audit log') };

export const ROWS = {
  rows: { type: 'string', requiresArg: true, default: '40', coerce: wholeNumber, describe: 'The most to list' },
} as const;

export const SOURCE = {
  type: 'string',
  demandOption: true,
  describe: 'domain:HOST, connector:NAME, uploader:NAME or document:ID',
} as const;
