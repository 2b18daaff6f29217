import { stemmer } from 'stemmer';
import { bytesOf, viewOf } from '../core/bytes.ts';
import { firstWhere, remember } from '../core/collections.ts';
import type { Segment } from '../core/retriever.ts';
import { STOP_WORDS, words } from '../text/words.ts';

/** For one term: a passage's number, the term's count in it, the next passage's number, and so on. */
export type Postings = ArrayLike<number>;

export interface InvertedIndex {
  postings: { get(term: string): Postings | undefined };
  lengths: Uint32Array;
}

export function termsOf(text: string): string[] {
  return words(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map((word) => stemmer(word));
}

export function invert(texts: readonly string[]): InvertedIndex & { postings: Map<string, number[]> } {
  const postings = new Map<string, number[]>();
  // Each distinct word is stemmed once.
  const postingsOfWord = new Map<string, number[][]>();
  const lengths = new Uint32Array(texts.length);
  for (const [number, text] of texts.entries()) {
    let length = 0;
    for (const word of words(text)) {
      const [list] = remember(postingsOfWord, word, () =>
        termsOf(word).map((term) => remember(postings, term, () => [])),
      );
      if (!list) continue;
      if (list[list.length - 2] === number) (list[list.length - 1] as number)++;
      else list.push(number, 1);
      length++;
    }
    lengths[number] = length;
  }
  return { postings, lengths };
}

export function invertToSegment(texts: readonly string[]): Segment {
  const { postings, lengths } = invert(texts);
  // In order, so that opening a segment builds no table of its terms.
  const terms = [...postings.keys()].sort();
  const lists = terms.map((term) => postings.get(term) as number[]);
  const starts = new Uint32Array(lists.length + 1);
  for (const [at, list] of lists.entries()) starts[at + 1] = (starts[at] as number) + list.length;
  const joined = new Uint32Array(starts.at(-1) as number);
  for (const [at, list] of lists.entries()) joined.set(list, starts[at]);
  return { terms: terms.join('\n'), starts: bytesOf(starts), postings: bytesOf(joined), lengths: bytesOf(lengths) };
}

export function invertedFrom(segment: Segment): InvertedIndex {
  const numbers = (part: string): Uint32Array => viewOf(Uint32Array, segment[part] as Uint8Array);
  const [starts, joined] = [numbers('starts'), numbers('postings')];
  const terms = String(segment.terms).split('\n');
  const get = (term: string): Postings | undefined => {
    const at = firstWhere(terms.length, (place) => (terms[place] as string) >= term);
    return terms[at] === term ? joined.subarray(starts[at], starts[at + 1]) : undefined;
  };
  return { postings: { get }, lengths: numbers('lengths') };
}
