import { meanDirection } from '../../core/vectors.ts';
import type { Timed } from '../timed.ts';
import { mostTokensIn } from './provider.ts';
import type { Sender } from './sender.ts';
import type { Server } from './server.ts';

const BATCH_TEXTS = 64;
/** Providers also limit the tokens of a whole request. This is about 8,000 tokens of English. */
const BATCH_CHARACTERS = 32_000;

interface Batch {
  texts: string[];
  characters: number;
  vectors: Promise<Timed<Float32Array>[]>;
}

/** Gathers the texts that are asked for at the same moment into requests, and gives vectors of length 1. */
export class Embedder {
  readonly #server: Server;
  readonly #sender: Sender;
  #filling?: Batch;

  constructor(server: Server, sender: Sender) {
    this.#server = server;
    this.#sender = sender;
  }

  async embed(text: string): Promise<Timed<Float32Array>> {
    const batch = this.#batchWithRoomFor(text);
    const position = batch.texts.push(text) - 1;
    batch.characters += text.length;
    return (await batch.vectors)[position] as Timed<Float32Array>;
  }

  #batchWithRoomFor(text: string): Batch {
    const last = this.#filling;
    if (last && last.texts.length < BATCH_TEXTS && last.characters + text.length <= BATCH_CHARACTERS) return last;
    const texts: string[] = [];
    const vectors = new Promise(setImmediate).then(() => {
      if (this.#filling?.texts === texts) this.#filling = undefined;
      return this.#send(texts);
    });
    this.#filling = { texts, characters: 0, vectors };
    return this.#filling;
  }

  async #send(texts: string[]): Promise<Timed<Float32Array>[]> {
    const { result, microseconds } = await this.#sender.send({
      use: async (client) => (await client.embed?.(texts)) ?? { vectors: [], tokens: undefined },
      atMost: { input: mostTokensIn(texts), output: 0 },
      calls: texts.length,
    });
    const { vectors } = result;
    const isUsable = (vector: number[]): boolean =>
      Array.isArray(vector) &&
      vector.length === vectors[0]?.length &&
      vector.every(Number.isFinite) &&
      vector.some(Boolean);
    if (vectors?.length !== texts.length || !vectors.every(isUsable)) {
      throw this.#server.replyError('failed', `it did not give one usable vector for each of ${texts.length} texts`);
    }
    const share = Math.round(microseconds / texts.length);
    return vectors.map((vector) => ({ result: meanDirection([Float32Array.from(vector)]), microseconds: share }));
  }
}
