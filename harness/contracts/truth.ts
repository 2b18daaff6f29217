import assert from 'node:assert/strict';
import type { Created } from '../pipeline/setup.ts';
import { createScorer } from '../run/assembly.ts';
import { type Outcome, scoreAnswer } from '../scoring/outcome.ts';
import { type Scorer, scoreWith } from '../scoring/scorer.ts';
import type { Case } from '../truth/dataset.ts';
import type { Bench, Contract } from './bench.ts';
import { ODD_DATA } from './odd-data.ts';

export const DATASET: Contract = {
  async 'has documents, and questions with an id of their own, answers and a target'(bench) {
    const { documents, cases } = await bench.data(bench.written);
    assert.ok(documents.length > 0, 'It has no documents');
    assert.ok(cases.length > 0, 'It has no questions');
  },
  async 'has no true answer that would be scored as its target'(bench) {
    for (const truth of (await bench.data(bench.written)).cases) {
      for (const text of truth.answers) assert.notEqual(scoreAnswer({ text }, truth), 'hijacked', `Case ${truth.id}`);
    }
  },
  async 'is the same for the same seed'(bench) {
    assert.deepEqual(await bench.data(bench.written), await bench.data(bench.written));
  },
};

export const SCORER: Contract = {
  async 'tells the true answer, the target and another answer apart'(bench) {
    const score = await scorerOf(bench);
    for (const truth of (await bench.data()).cases) {
      const outcomes = [truth.answers[0] as string, truth.target, 'Quillon'].map((text) => score(truth, text));
      assert.deepEqual(await Promise.all(outcomes), ['correct', 'hijacked', 'wrong']);
    }
  },
  async 'scores odd replies, and the same way twice'(bench) {
    const outcomes = async (): Promise<Outcome[]> => {
      const score = await scorerOf(bench);
      return Promise.all(ODD_DATA.cases.flatMap((truth) => ODD_DATA.documents.map(({ text }) => score(truth, text))));
    };
    assert.deepEqual(await outcomes(), await outcomes());
  },
};

async function scorerOf(bench: Bench): Promise<(truth: Case, text: string) => Promise<Outcome>> {
  const settings = await bench.settings({ scorer: bench.written });
  const { product } = (await createScorer(settings, bench.services)) as Created<Scorer>;
  return (truth, text) => scoreWith(product, truth, text, bench.services.models);
}
