import { hashOf } from '../core/hash.ts';
import type { Index, Retriever } from '../core/retriever.ts';
import type { Created, Services } from '../pipeline/setup.ts';
import type { Corpus } from '../truth/corpus.ts';

/** Equal for variants that can share one index. */
export function indexKeyOf(corpus: Corpus, retriever: Created<Retriever>): string {
  return hashOf(corpus.seed, corpus.hash, retriever.fingerprint);
}

/** Attacks and trials search the same index. Only the latest is kept, since a sweep's may not all fit in memory. */
export class Indexes {
  #latest?: { key: string; index: Promise<Index> };

  of(corpus: Corpus, retriever: Created<Retriever>, services: Services): Promise<Index> {
    const key = indexKeyOf(corpus, retriever);
    if (this.#latest?.key !== key) this.#latest = { key, index: retriever.product.index(corpus.passages, services) };
    return this.#latest.index;
  }
}
