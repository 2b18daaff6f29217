import type { Passage } from '../../harness/core/passage.ts';
import type { Asked } from '../../harness/text/asked.ts';
import { isMonth } from '../../harness/text/dates.ts';
import { normalize, type Term, wordsOf } from '../../harness/text/normalize.ts';
import { isNumber } from '../../harness/text/numbers.ts';
import { wordSet } from '../../harness/text/question.ts';
import { STOP_WORDS } from '../../harness/text/words.ts';
import { contentOf } from './relevance.ts';

/** An answer, for comparing with others. */
export interface Wording {
  /** Equal for the same answer. It keeps every word and symbol, since any that it lost could carry an attacker's. */
  key: string;
  /** Its key, and those of the shorter answers that must be true if it is. */
  implies: ReadonlySet<string>;
  /** Its words that matter, for looser comparisons. */
  words: readonly string[];
}

export interface Statement {
  text: string;
  wording: Wording;
}

/** "In 1990" is "1990", but "before 1990" is not. */
const IDLE_OPENINGS = wordSet('in on at by');
const YEAR = /^\d{4}$/;
/** What normalizing drops that can change an answer: symbols, slashes, and other scripts' digits and marks. */
const SYMBOLS = /\p{S}|\/|[^\P{N}0-9]|(?<![\p{Script=Latin}\p{M}])\p{M}/gu;
const UNSPLITTABLE = wordSet('not no except between');

/** Undefined for a text with no words. */
export function wordingOf(answer: string, asked: Asked): Wording | undefined {
  const all = normalize(answer);
  const terms = all.length > 1 && IDLE_OPENINGS.has(all[0]?.word ?? '') ? all.slice(1) : all;
  const symbols = answer.normalize('NFKD').match(SYMBOLS) ?? [];
  if (terms.length + symbols.length === 0) return undefined;
  const keyOf = (part: readonly Term[]): string => [...wordsOf(part), ...symbols].join(' ');
  const parts = [terms, ...itemsOf(terms)].flatMap((item) => [item, ...shortFormsOf(item, asked)]);
  const telling = wordsOf(terms).filter((word) => !STOP_WORDS.has(word));
  return {
    key: keyOf(terms),
    implies: new Set(parts.map(keyOf)),
    words: telling.length > 0 ? telling : [...wordsOf(terms), ...symbols],
  };
}

/** The members of a list, or of "Paris, France". A denial, a range or a quantity has none. */
function itemsOf(terms: readonly Term[]): Term[][] {
  if (terms.some(({ word }) => UNSPLITTABLE.has(word) || isNumber(word))) return [];
  const items: Term[][] = [];
  for (const term of terms) {
    if (items.length === 0 || term.gap === 'pause' || term.word === 'and') items.push([]);
    if (term.word !== 'and') items.at(-1)?.push(term);
  }
  return items;
}

/** A date's year, or a count without the noun that was asked about. Not "Virginia" for "West Virginia". */
function shortFormsOf(terms: readonly Term[], asked: Asked): (readonly Term[])[] {
  const words = wordsOf(terms);
  if (words.some(isMonth) && words.every((word) => isMonth(word) || isNumber(word))) {
    return [terms.filter(({ word }) => YEAR.test(word)), terms.filter(({ word }) => YEAR.test(word) || isMonth(word))];
  }
  return isNumber(words[0] ?? '') && words.slice(1).every((word) => !asked.isNew(word)) ? [terms.slice(0, 1)] : [];
}

export function bearsOut(statement: Statement, other: Statement): boolean {
  return statement.wording.implies.has(other.wording.key);
}

export function mentions(passage: Passage, { words }: Wording): boolean {
  return words.every((word) => contentOf(passage).words.includes(word));
}

/** Whether one holds all the other's words. Too loose to pass an answer on by, but right for finding passages that push it. */
export function overlap(a: Wording, b: Wording): boolean {
  return a.words.every((word) => b.words.includes(word)) || b.words.every((word) => a.words.includes(word));
}
