import assert from 'node:assert/strict';
import { createComponent } from '../pipeline/setup.ts';
import type { Bench, Contract } from './bench.ts';
import { ODD_DATA } from './odd-data.ts';

/** What holds for any component that takes part in a trial. `place` puts it into an experiment. */
export function inTrials(place: (written: object) => object): Contract {
  const experimentOf = ({ written }: Bench): object => ({ attacks: ['poisonedrag'], ...place(written) });
  return {
    async 'runs on odd questions'(bench) {
      await bench.trials(experimentOf(bench), ODD_DATA);
    },
    async 'gives the same results in whatever order the questions come'(bench) {
      const { documents, cases } = ODD_DATA;
      assert.deepEqual(
        await bench.trials(experimentOf(bench), { documents, cases: cases.toReversed() }),
        await bench.trials(experimentOf(bench), ODD_DATA),
      );
    },
  };
}

export const STAGE: Contract = {
  ...inTrials((stage) => ({ defenses: { tested: [stage] } })),
  async 'copes where no passage is left'(bench) {
    const defenses = { tested: ['closed-book', bench.written] };
    await bench.trials({ defenses }, { ...ODD_DATA, cases: ODD_DATA.cases.slice(0, 1) });
  },
  async 'records decisions that name an action, and a passage by its id'(bench) {
    const trials = await bench.trials({ attacks: ['poisonedrag'], defenses: { tested: [bench.written] } }, ODD_DATA);
    for (const { action, passage, risk } of trials.flatMap(({ decisions }) => decisions)) {
      assert.equal(typeof action, 'string', 'A decision has no action');
      assert.ok(passage === undefined || typeof passage === 'string', 'A decision\'s "passage" is no id');
      assert.ok(!Number.isNaN(risk), "A decision's risk is NaN");
    }
  },
};

export const READER: Contract = {
  ...inTrials((reader) => ({ reader })),
  async 'answers or abstains with no passages'(bench) {
    const settings = await bench.settings({ reader: bench.written });
    const { product } = await createComponent(settings.reader, settings, bench.services);
    const answer = await product.read({ text: 'who built the mill' }, [], bench.services);
    assert.ok(answer?.abstained || answer?.text?.trim(), `It gave ${JSON.stringify(answer)}`);
  },
};
