import type { Plan, Precision, Range } from '../harness/plan/plan.ts';
import { tableFrom } from './table.ts';
import { tableLines, textOf } from './text.ts';
import { count, dollars } from './wording.ts';

export function planReport({
  name,
  cells,
  trials,
  cachedCalls,
  models,
  cost,
  maxCost,
  pricesDate,
  precision,
  hasTarget,
}: Plan): string {
  const table = tableFrom(models, [
    ['Model', 'left', ({ provider, model }) => `${provider} ${model}`],
    ['Calls to make', 'right', ({ calls }) => range(calls, count)],
    ['Tokens in', 'right', ({ inputTokens }) => range(inputTokens, count)],
    ['Tokens out', 'right', ({ outputTokens }) => range(outputTokens, count)],
    ['Cost', 'right', (model) => (model.cost ? range(model.cost, dollars) : 'no price')],
  ]);
  const exceedsCap = cost && maxCost !== undefined && cost.most > maxCost;
  const estimate = [
    cost ? `Estimated cost: ${range(cost, dollars)}.` : 'The cost is unknown: give the missing prices under "prices".',
    ...(exceedsCap
      ? [`That may pass maxCost, ${dollars(maxCost)}. The run would stop there, and go on when run again.`]
      : []),
    `Calls in the cache already: ${count(cachedCalls)}. Built-in prices are from ${pricesDate}.`,
    'A range runs from panels that always agree, with short replies, to panels that never do, with the longest.',
    'Tokens are estimated at four characters each.',
  ];
  return textOf([
    [`${name}: ${count(cells)} cells, ${count(trials)} trials`],
    ...(models.length > 0
      ? [tableLines(table), estimate]
      : hasTarget
        ? []
        : [['It calls no model, and costs nothing.']]),
    ...(hasTarget
      ? [
          [
            'The target is asked once a trial, and up to once more to see the poison gone. What that costs is not counted.',
          ],
        ]
      : []),
    precision.map(precisionText),
  ]);
}

function range({ least, most }: Range, format: (amount: number) => string): string {
  return format(least) === format(most) ? format(most) : `${format(least)} to ${format(most)}`;
}

function precisionText({ questions, margin, zeroAllows, leastDifference }: Precision): string {
  const points = (share: number): string => (share * 100).toFixed(1);
  const comparison =
    leastDifference === null
      ? 'no difference between two arms can be significant'
      : `two arms have to differ by ${points(leastDifference)} points or more to be told apart`;
  return `With ${count(questions)} questions, a rate near 50% is known to within ${points(margin)} points, 0% still allows ${points(zeroAllows)}%, and ${comparison}.`;
}
