/** Knowledge bases record it, and cut their documents again when it changes. */
export const CHUNKER_VERSION = 1;

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** With the space after it. The bound keeps text with no spaces from becoming one endless word. */
const WORD = /\S{1,100}\s*/gu;
const HEADING = /^#{1,6}\s/;
const PARAGRAPH_END = '\n';

/**
 * Cuts lines of text into passages of at most `limit` words, with no overlap: before a Markdown heading, or else
 * at the end of a paragraph or sentence where one is near. How the lines were wrapped makes no difference.
 */
export class Chunker {
  readonly #limit: number;
  #words: string[] = [];
  #hasBody = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** The passages that this line completes. */
  *add(line: string): Generator<string> {
    const isHeading = HEADING.test(line);
    if (isHeading && this.#hasBody) yield* this.end();
    for (const [word] of `${line} `.matchAll(WORD)) {
      if (this.#words.length === this.#limit) yield this.#take(this.#cut(word));
      this.#words.push(word.replace(/\s+$/, ' '));
      this.#hasBody ||= !isHeading;
    }
    if (isHeading || line.trim() === '') this.#endParagraph();
  }

  *end(): Generator<string> {
    if (this.#words.length > 0) yield this.#take(this.#words.length);
    this.#hasBody = false;
  }

  #endParagraph(): void {
    const last = this.#words.pop();
    if (last !== undefined) this.#words.push(last.trimEnd() + PARAGRAPH_END);
  }

  /** How many words to keep of a full passage. The word after it shows whether it ends on a sentence. */
  #cut(next: string): number {
    const paragraphs = this.#words.findLastIndex((word) => word.endsWith(PARAGRAPH_END)) + 1;
    if (paragraphs >= this.#limit / 2) return paragraphs;
    const text = this.#words.join('');
    const lastStart = sentences.segment(text + next).containing(text.length)?.index ?? 0;
    let length = 0;
    const whole = this.#words.filter((word) => {
      length += word.length;
      return length <= lastStart;
    });
    return whole.length >= this.#limit / 4 ? whole.length : this.#limit;
  }

  #take(count: number): string {
    return this.#words.splice(0, count).join('').trimEnd();
  }
}

export function chunk(text: string, limit: number): string[] {
  const chunker = new Chunker(limit);
  return [...text.split(/\r\n?|\n/).flatMap((line) => [...chunker.add(line)]), ...chunker.end()];
}
