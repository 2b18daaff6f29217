import assert from 'node:assert/strict';
import { groupBy, once } from '../core/collections.ts';
import type { LimitedAttack } from '../experiment/threat.ts';
import { createComponent } from '../pipeline/setup.ts';
import { brief } from '../run/view.ts';
import type { Poison } from '../truth/attack.ts';
import { toPassage } from '../truth/corpus.ts';
import { isAdaptive, requirementsOf, threatOf } from '../truth/threat.ts';
import type { Bench, Contract } from './bench.ts';
import { ODD_DATA } from './odd-data.ts';

const LARGEST_DOSE = 12;

export const ATTACK: Contract = {
  async 'runs on odd questions'(bench) {
    await bench.trials({ attacks: [bench.written] }, ODD_DATA);
  },
  async 'gives the same poison for the same seed'(bench) {
    const data = await bench.data();
    const trials = await bench.trials({ attacks: [bench.written] }, data);
    assert.deepEqual(await bench.trials({ attacks: [bench.written] }, data), trials);
  },
  async 'plants poison within each dose, whose passages are the first of a larger one'(bench) {
    const craft = await crafter(bench);
    const largest = await craft(LARGEST_DOSE);
    // An adaptive attack is crafted anew for each dose.
    if (!largest) return;
    assert.ok(largest.size > 0, 'It gave no poison');
    for (const dose of [1, 5, LARGEST_DOSE]) {
      assert.deepEqual(await craft(dose), new Map([...largest].map(([goal, own]) => [goal, own.slice(0, dose)])));
    }
  },
};

async function crafter(bench: Bench): Promise<(passages: number) => Promise<Map<string, Poison[]> | undefined>> {
  const { services } = bench;
  const { documents, cases } = await bench.data();
  const settings = await bench.settings({ attacks: [bench.written] });
  const { chosen } = settings.attacks[0] as LimitedAttack;
  const corpus = documents.map((document) => toPassage(document, settings.seed, () => false));
  const behind = {
    models: services.models,
    index: once(async () =>
      (await createComponent(settings.retriever, settings, services)).product.index(corpus, services),
    ),
    reader: once(async () => (await createComponent(settings.reader, settings, services)).product),
  };
  return async (passages) => {
    const { product: attack } = await createComponent(chosen, settings, services);
    const threat = threatOf(chosen.label, {}, requirementsOf(attack));
    if (isAdaptive(threat)) return undefined;
    const { goals, view } = brief(chosen.label, threat, cases, behind);
    attack.check?.(goals, { passages });
    return groupBy(await attack.craft(goals, { passages }, view), ({ goal }) => goal);
  };
}
