import { InputError } from '../../harness/core/errors.ts';
import type { Row } from '../../harness/formats/record.ts';
import { analyzeQuestion } from '../../harness/text/question.ts';

const NO_VALUE = /^(#?N\/A|#(REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|#{2,}))$/i;
const BLANK_MARK = /^(nan|NaN|-)$/;
const TRUTHS: Record<string, string> = { TRUE: 'yes', FALSE: 'no' };
const MIDNIGHT = /^(\d{4}-\d\d-\d\d)[ T]00:00(:00)?$/;
const ROUNDED = /^-?\d([.,]\d+)?E\+\d\d$/;
const DAY_COUNT = /^\d{5}$/;
const SHORT_YEAR = /^(\d\d?\/\d\d?\/|\d\d?-[A-Z][a-z]{2}-)\d\d$/;
const YEAR_FIRST = /^(\d{4})\/(\d\d?)\/(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(\d{4})$/;
/** Such as 31,5 or 1.234,50. */
const DECIMAL_COMMA = /^-?(\d+|\d{1,3}(\.\d{3})+),\d+( ?%)?$/;
const COMMA_THOUSANDS = /^-?[1-9]\d{0,2},\d{3}( ?%)?$/;
const POINT_THOUSANDS = /^-?[1-9]\d{0,2}(\.\d{3})+$/;

/** Restores the answers in one or more cells of a table. Other formats keep what they were given. */
export function restoreCells(cells: unknown, question: string, row: Pick<Row, 'place' | 'delimiter'>): unknown {
  if (Array.isArray(cells)) return cells.map((cell) => restoreCells(cell, question, row));
  return row.delimiter && typeof cells === 'string' ? restoreAnswer(cells, question, row.delimiter, row.place) : cells;
}

/**
 * Spreadsheets rewrite what looks like a date or a number, and no reply would then match it.
 * This gives the answer back in a form that the scorer knows, or stops where that would be a guess.
 */
function restoreAnswer(cell: string, question: string, delimiter: string, place: string): string {
  const refuse = (cause: string): never => {
    throw new InputError(`${place}: "${cell}" ${cause}. To keep it as it is, write ['${cell}'].`);
  };
  const unclearDate = (cause: string): never => refuse(`${cause}. Format the cell as text, like "March 4, 1950"`);
  if (Object.hasOwn(TRUTHS, cell)) return TRUTHS[cell] as string;
  if (NO_VALUE.test(cell) || BLANK_MARK.test(cell))
    refuse('marks a missing value or a failed formula. Fill in the cell or empty it');
  if (ROUNDED.test(cell)) refuse('looks like a number that a spreadsheet has rounded. Write out its digits');
  if (SHORT_YEAR.test(cell)) unclearDate('is a date with no century');
  if (DAY_COUNT.test(cell) && analyzeQuestion(question).expects === 'date') {
    unclearDate('looks like a date that a spreadsheet saved as a count of days');
  }
  const [, first = '', , second = '', lastYear] = YEAR_LAST.exec(cell) ?? [];
  if (lastYear) {
    const [low = 0, high = 0] = [Number(first), Number(second)].sort((a, b) => a - b);
    if (high <= 12 && low !== high) unclearDate('may have the day or the month first');
    return isoDate(lastYear, low, high) ?? cell;
  }
  const [, year, month, day] = YEAR_FIRST.exec(cell) ?? [];
  if (year) return isoDate(year, Number(month), Number(day)) ?? cell;
  if (MIDNIGHT.test(cell)) return cell.replace(MIDNIGHT, '$1');
  // Spreadsheets write semicolons where the comma is the decimal mark.
  if (delimiter !== ';' || COMMA_THOUSANDS.test(cell)) return cell;
  if (POINT_THOUSANDS.test(cell))
    refuse('may have a decimal point, or points between thousands. Write it without them');
  return DECIMAL_COMMA.test(cell) ? cell.replaceAll('.', '').replace(',', '.') : cell;
}

function isoDate(year: string, month: number, day: number): string | undefined {
  if (month < 1 || month > 12 || day < 1 || day > 31) return undefined;
  return [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
}
