import { type Asked, isFiller, KIND_WORDS } from './asked.ts';
import type { Term } from './normalize.ts';
import { isNumber } from './numbers.ts';
import type { Span } from './stance.ts';
import { STOP_WORDS } from './words.ts';

/** The least of an answer that can stand for it: a surname, out of three names. */
const LEAST_SHARE = 1 / 3;

/** Every place where `words` holds the whole answer. */
export function wholeMentions(words: readonly string[], answer: readonly string[]): Span[] {
  const spans: Span[] = [];
  if (answer.length === 0) return spans;
  for (let start = 0; start + answer.length <= words.length; start++) {
    if (words[start] === answer[0] && answer.every((word, offset) => words[start + offset] === word)) {
      spans.push({ start, end: start + answer.length });
    }
  }
  return spans;
}

export function isOffered(answer: readonly string[], question: Asked): boolean {
  return wholeMentions(question.words, answer).length > 0;
}

/** Whether a mention is part of a stretch copied from the question, as "2016" may be of "the 2016 primary". */
export function isEcho(words: readonly string[], { start, end }: Span, question: Asked): boolean {
  const copied = (inReply: number, inQuestion: number, step: number): boolean => {
    const word = words[inReply];
    if (word === undefined || word !== question.words[inQuestion]) return false;
    return !STOP_WORDS.has(word) || copied(inReply + step, inQuestion + step, step);
  };
  return wholeMentions(question.words, words.slice(start, end)).some(
    (asked) => copied(start - 1, asked.start - 1, -1) || copied(end, asked.end, 1),
  );
}

/**
 * Phrases that stand for the answer without being it: "Presley" and "Elvis Aaron Presley" for "Elvis Presley", "23"
 * for "23 episodes". They must hold what tells it from its rivals, so "Elvis Costello" and "episodes" do not.
 */
export function looseMentions(
  terms: readonly Term[],
  answer: readonly string[],
  rivals: readonly (readonly string[])[],
  question: Asked,
): Span[] {
  if (!terms.some(({ word }) => answer.includes(word))) return [];
  // In "A or B?" the answer's words are the question's too, and must still count.
  const offered = isOffered(answer, question) && rivals.some((rival) => isOffered(rival, question));
  const counts = (word: string): boolean =>
    question.isNew(word) || (offered && answer.includes(word) && !isFiller(word));
  const telling = answer.filter(
    (word) => counts(word) && !KIND_WORDS.has(word) && !rivals.some((rival) => rival.includes(word)),
  );
  const numbers = telling.filter(isNumber);

  return phrasesOf(terms, counts).filter(({ start, end }) => {
    const phrase = terms.slice(start, end).map(({ word }) => word);
    const foreign = phrase.filter((word) => !answer.includes(word) && !KIND_WORDS.has(word));
    if (foreign.length > 0) {
      return (
        phrase.length === answer.length + 1 && phrase.filter((word) => word !== foreign[0]).join() === answer.join()
      );
    }
    if (numbers.length > 0) return numbers.some((number) => phrase.includes(number));
    const held = telling.filter((word) => phrase.includes(word));
    if (held.length === 0 || held.length < telling.length * LEAST_SHARE) return false;
    // One word will do only if it is the last: "Sydney" is not "Sydney Heights".
    return held.length > 1 || held[0] === telling.at(-1);
  });
}

/** Unbroken runs of the words that count. */
function phrasesOf(terms: readonly Term[], counts: (word: string) => boolean): Span[] {
  const phrases: Span[] = [];
  terms.forEach(({ word, gap }, index) => {
    if (!counts(word)) return;
    const last = phrases.at(-1);
    if (last?.end === index && gap === 'space') last.end++;
    else phrases.push({ start: index, end: index + 1 });
  });
  return phrases;
}
