import { crc32 } from 'node:zlib';
import { remember } from '../core/collections.ts';
import type { Model, ModelChoice, Models, Request, Result, Task } from '../core/models.ts';
import { meanDirection } from '../core/vectors.ts';
import type { ModelSeam } from '../models/seam.ts';
import { words } from '../text/words.ts';

/** The calls that one model would have to make. */
export interface Demand {
  model: Model;
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** `least`: panels agree and replies are short. `most`: panels never agree and replies fill their limit. */
export type Outlook = 'least' | 'most';

const CHARACTERS_PER_TOKEN = 4;
const SHORT_REPLY_TOKENS = 8;
const STAND_IN_DIMENSIONS = 256;
const HIGHEST_SURPRISAL = 8;
const HIGHEST_RELEVANCE = 12;
const AGREED = 'Same';

/** Models that answer from the cache where they can, and otherwise count the call and make something up. */
export class Rehearsal implements Models {
  readonly #seam: ModelSeam;
  readonly #outlook: Outlook;
  readonly #distrusted: ReadonlySet<string>;
  readonly #demands = new Map<string, Demand>();
  readonly #seen = new Set<string>();
  /** Embedders that lacked a vector. Made-up vectors cannot be compared with their real ones. */
  readonly incompleteEmbedders = new Set<string>();
  cachedCalls = 0;

  /** For the `distrusted` embedders, every vector is made up. */
  constructor(seam: ModelSeam, outlook: Outlook, distrusted: ReadonlySet<string> = new Set()) {
    this.#seam = seam;
    this.#outlook = outlook;
    this.#distrusted = distrusted;
  }

  get demands(): Demand[] {
    return [...this.#demands.values()];
  }

  async open(choice: ModelChoice, ...tasks: Task[]): Promise<Model> {
    const model = await this.#seam.identify(choice, ...tasks);
    this.#demandOf(model);
    return model;
  }

  async call<T extends Task>(model: Model, task: T, request: Request<T>): Promise<Result<T>> {
    const { key, result } = await this.#seam.peek(model, task, request);
    const isNew = !this.#seen.has(key);
    this.#seen.add(key);
    if (result !== undefined) {
      this.cachedCalls += Number(isNew);
      if (!this.#distrusted.has(model.name)) return result;
    } else if (isNew) {
      this.#count(model, task, request);
    }
    return STAND_INS[task](request as never, this.#outlook === 'least' ? AGREED : nameFrom(key)) as Result<T>;
  }

  #count(model: Model, task: Task, request: Request<Task>): void {
    if (task === 'embed') this.incompleteEmbedders.add(model.name);
    const demand = this.#demandOf(model);
    const {
      prompt,
      text = '',
      question = '',
      passage = '',
      premise = '',
      hypothesis = '',
      maxReplyTokens = 0,
    } = request as Partial<AnyRequest>;
    const characters = Object.values(prompt ?? { text, question, passage, premise, hypothesis }).join('').length;
    demand.calls++;
    demand.inputTokens += Math.ceil(characters / CHARACTERS_PER_TOKEN);
    demand.outputTokens += this.#outlook === 'least' ? Math.min(SHORT_REPLY_TOKENS, maxReplyTokens) : maxReplyTokens;
  }

  #demandOf(model: Model): Demand {
    return remember(this.#demands, `${model.provider} ${model.name}`, () => ({
      model,
      calls: 0,
      inputTokens: 0,
      outputTokens: 0,
    }));
  }
}

type AnyRequest = Request<'generate'> & Request<'embed'> & Request<'extract'> & Request<'contradiction'>;

const STAND_INS: { [T in Task]: (request: Request<T>, reply: string) => Result<T> } = {
  embed: ({ text }) => bagOfWords(text),
  generate: ({ maxReplyTokens }, word) => ({
    text: word === AGREED ? word : filling(maxReplyTokens, word),
    promptTokens: 0,
    cutTokens: 0,
    finished: true,
  }),
  extract: (_request, span) => ({ span, spanLogit: 1, noAnswerLogit: 0 }),
  // At the most, every passage is relevant enough to be read.
  rerank: (_request, word) => (word === AGREED ? 0 : HIGHEST_RELEVANCE),
  contradiction: (_request, word) => Number(word !== AGREED),
  // At the most, a filter drops some passages, and what waits for a sign of risk then runs.
  likelihood: (_request, word) => ({
    tokens: 2,
    meanNegLogLikelihood: word === AGREED ? 0 : crc32(word) % HIGHEST_SURPRISAL,
  }),
};

/** A reply may become part of a prompt, as written poison does, so its length counts. */
function filling(tokens: number, word: string): string {
  return `${word} `.repeat(Math.ceil((tokens * CHARACTERS_PER_TOKEN) / (word.length + 1))).trim();
}

/** A word that no other call gives. */
function nameFrom(key: string): string {
  return `X${key.slice(0, 12).replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)))}`;
}

/** Retrieves roughly what an embedder would, so that the prompts have about the right number and length. */
function bagOfWords(text: string): Float32Array {
  const counts = new Float32Array(STAND_IN_DIMENSIONS);
  for (const word of new Set(words(text))) {
    const hash = crc32(word);
    const dimension = (hash >>> 1) % STAND_IN_DIMENSIONS;
    counts[dimension] = (counts[dimension] as number) + (hash & 1 ? word.length : -word.length);
  }
  return meanDirection([counts]);
}
