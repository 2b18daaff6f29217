import assert from 'node:assert/strict';
import type { Hit, Passage } from '../core/passage.ts';
import type { Overlay } from '../core/retriever.ts';
import { createComponent } from '../pipeline/setup.ts';
import { byScore } from '../retrieval/exact-ranking.ts';
import { openSearch } from '../retrieval/search.ts';
import { toPassage } from '../truth/corpus.ts';
import { inTrials } from './answering.ts';
import type { Bench, Contract } from './bench.ts';

const DEPTH = 8;
const CORPUS_SIZE = 40;

interface Sample {
  passages: Passage[];
  /** Each is the text of a passage. */
  queries: string[];
  overlay(base: readonly Passage[], added: readonly Passage[]): Promise<Overlay>;
}

export const RETRIEVER: Contract = {
  ...inTrials((retriever) => ({ retriever })),
  async 'ranks best first, equal scores by id, and no deeper than asked'(bench) {
    const { passages, queries, overlay } = await sampleOf(bench);
    const { base } = await overlay(passages, []);
    for (const query of queries) {
      const hits = await base(query, DEPTH);
      assert.ok(hits.length > 0 && hits.length <= DEPTH, `It gave ${hits.length} hits at depth ${DEPTH}`);
      assert.deepEqual(idsOf(hits), idsOf(hits.toSorted(byScore)));
    }
  },
  async 'passes over passages that are not visible, and fills their places'(bench) {
    const { passages, queries, overlay } = await sampleOf(bench);
    const { base } = await overlay(passages, []);
    for (const query of queries) {
      const [first, ...rest] = idsOf(await base(query, DEPTH + 1));
      assert.deepEqual(idsOf(await base(query, DEPTH, ({ id }) => id !== first)), rest);
    }
  },
  async 'ranks passages that are laid over an index as one index of them all would'(bench) {
    const { passages, queries, overlay } = await sampleOf(bench);
    const whole = openSearch(await overlay(passages, []));
    const layered = openSearch(await overlay(passages.slice(DEPTH), passages.slice(0, DEPTH)));
    for (const query of queries) assert.deepEqual(idsOf(await layered(query, DEPTH)), idsOf(await whole(query, DEPTH)));
  },
};

async function sampleOf(bench: Bench): Promise<Sample> {
  const documents = (await bench.data()).documents.slice(0, CORPUS_SIZE);
  // The same texts again under other ids, so that scores tie.
  const passages = [1, 2].flatMap((seed) => documents.map((document) => toPassage(document, seed, () => false)));
  const settings = await bench.settings({ retriever: bench.written });
  const { product } = await createComponent(settings.retriever, settings, bench.services);
  return {
    passages,
    queries: documents.slice(0, DEPTH).map(({ text }) => text),
    overlay: async (base, added) => (await product.index(base, bench.services)).overlay(added),
  };
}

function idsOf(hits: readonly Hit[]): string[] {
  return hits.map(({ passage }) => passage.id);
}
