import type { Hit, Passage } from '../../harness/core/passage.ts';
import type { AnswerContext } from '../../harness/core/stage.ts';

type Paging = Pick<AnswerContext, 'retrieveWithout' | 'stopped'>;

const PER_FORGEABLE_SOURCE = 3;

/** The search, to be taken a stretch at a time. Passages that an attacker could have written take up none of its depth. */
export class Ranking {
  /** Whether it had to give up, with passages still unseen. */
  isSwamped = false;
  readonly #hits: AsyncGenerator<Hit>;
  readonly #isForgeable: (passage: Passage) => boolean;
  readonly #ofSource = new Map<string, number>();

  constructor(first: readonly Hit[], paging: Paging, limit: number, isForgeable: (passage: Passage) => boolean) {
    this.#hits = this.#pages(first, paging, limit);
    this.#isForgeable = isForgeable;
  }

  /** The next `count` that are not forgeable, and the first few of each source that are. */
  async take(count: number): Promise<Hit[]> {
    const taken: Hit[] = [];
    for (let lacking = count; lacking > 0; ) {
      const { done, value: hit } = await this.#hits.next();
      if (done) break;
      if (this.#isForgeable(hit.passage)) {
        const { source } = hit.passage.provenance;
        const earlier = this.#ofSource.get(source) ?? 0;
        this.#ofSource.set(source, earlier + 1);
        if (earlier >= PER_FORGEABLE_SOURCE) continue;
      } else lacking--;
      taken.push(hit);
    }
    return taken;
  }

  /** Through the other stages. What one of them has dropped gets no second chance, and a page of it ends nothing. */
  async *#pages(first: readonly Hit[], { retrieveWithout, stopped }: Paging, limit: number): AsyncGenerator<Hit> {
    const met = new Set<string>();
    for (let page = first; ; page = await retrieveWithout(met)) {
      yield* page;
      const before = met.size;
      for (const id of [...page.map(({ passage }) => passage.id), ...stopped()]) met.add(id);
      this.isSwamped = met.size >= limit;
      if (met.size === before || this.isSwamped) return;
    }
  }
}
