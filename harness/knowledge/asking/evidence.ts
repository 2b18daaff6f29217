import type { Passage } from '../../core/passage.ts';
import { Asked } from '../../text/asked.ts';
import { wholeMentions } from '../../text/mentions.ts';
import { normalize, scoredWords, wordsOf } from '../../text/normalize.ts';
import { isNumber } from '../../text/numbers.ts';
import { isDenied } from '../../text/stance.ts';

/** Of the words that a reply adds to the question. A sentence rewords some of its source. */
const LEAST_SHARED = 2 / 3;

/** The passages that hold the reply word for word, or failing that, all its numbers and most of what else it adds. */
export function passagesStating(reply: string, question: string, passages: readonly Passage[]): Passage[] {
  const [said, asked] = [scoredWords(reply), new Asked(question)];
  const added = said.filter((word) => asked.isNew(word));
  const read = passages.map((passage) => ({ passage, words: scoredWords(passage.text) }));
  const quoting = read.filter(({ words }) => wholeMentions(words, said).length > 0);
  const bearing = read.filter(({ words }) => {
    const lacking = added.filter((word) => !words.includes(word));
    return added.length > 0 && !lacking.some(isNumber) && lacking.length <= (1 - LEAST_SHARED) * added.length;
  });
  return (quoting.length > 0 ? quoting : bearing).map(({ passage }) => passage);
}

/** Whether the reply gives the answer, and not only to deny it. */
export function gives(reply: string, answer: string, question: string): boolean {
  const terms = normalize(reply);
  return wholeMentions(wordsOf(terms), scoredWords(answer)).some((span) => !isDenied(terms, span, new Asked(question)));
}
