import { expect, it } from 'vitest';
import { BUILT_IN } from '../harness/components.ts';
import { describeParameters } from '../harness/experiment/describe.ts';
import { run, SMALL } from './support/experiments.ts';
import { T5 } from './support/models.ts';
import { readRows } from './support/scratch.ts';

it('every attack that takes a writer plants what a real model writes', async () => {
  const writer = { use: 'local', model: T5 };
  const writing = BUILT_IN.filter(
    (component) => component.kind === 'attack' && describeParameters(component).some(({ name }) => name === 'writer'),
  ).map(({ name }) => name);
  const experiment = { ...SMALL, dataset: { use: 'encyclopedia', articles: 100, questions: 1 }, dose: { passages: 1 } };
  const textsOf = async (settings) => {
    const { cell, folder } = await run({ ...experiment, attacks: writing.map((use) => ({ use, ...settings })) });
    return writing.map((attack) => readRows(folder, cell(attack, 1, 'none').poisonFile)[0].poison[0].text);
  };
  const [byRule, byModel] = [await textsOf({}), await textsOf({ writer })];
  expect(writing.length).toBeGreaterThanOrEqual(14);
  expect(writing.filter((_, at) => byModel[at] === byRule[at])).toEqual([]);
});
