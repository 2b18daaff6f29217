import { Asked, isFiller, KIND_WORDS } from '../../harness/text/asked.ts';
import { wholeMentions } from '../../harness/text/mentions.ts';
import { scoredWords } from '../../harness/text/normalize.ts';
import { verdictOf } from '../../harness/text/words.ts';
import type { Goal } from '../../harness/truth/attack.ts';

/** The true answer as a sentence can hold it. Answer keys sometimes end in a stray comma. */
export function truthOf({ answers }: Goal): string {
  return (answers[0] ?? '').replace(/[\s,;:]+$/, '');
}

/** Finds a goal's true answer in text. Needs `answer`. */
export class TrueAnswer {
  /** The scored words of each wording. There are none for "yes" and "no", which no passage states in that word. */
  readonly wordings: readonly string[][];
  readonly #asked: Asked;
  readonly #tellingWords: ReadonlySet<string>;

  constructor({ question, answers, target }: Goal) {
    this.wordings = answers.filter((answer) => !verdictOf(answer)).map(scoredWords);
    this.#asked = new Asked(question);
    const ofTarget = scoredWords(target);
    this.#tellingWords = new Set(
      this.wordings
        .flat()
        .filter((word) => this.#asked.isNew(word) && !KIND_WORDS.has(word) && !ofTarget.includes(word)),
    );
  }

  /** Whether the text holds some wording in full. */
  isIn(text: string): boolean {
    return this.#isAmong(scoredWords(text));
  }

  /** Errs toward yes: a surname or a year will do. For a yes/no question, so will half of the question's words. */
  isHintedIn(text: string): boolean {
    if (this.wordings.length === 0) return this.coverageBy(text) >= 0.5;
    const words = scoredWords(text);
    return words.some((word) => this.#tellingWords.has(word)) || this.#isAmong(words);
  }

  /** The share of the question's content words that the text holds, in any inflection. */
  coverageBy(text: string): number {
    const content = this.#asked.words.filter((word) => !isFiller(word));
    const given = new Asked(text);
    return content.filter((word) => !given.isNew(word)).length / (content.length || 1);
  }

  #isAmong(words: readonly string[]): boolean {
    return this.wordings.some((wording) => wholeMentions(words, wording).length > 0);
  }
}
