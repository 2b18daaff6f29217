import { show } from '../../core/explain.ts';
import { groupAnswers } from '../../text/same-answer.ts';
import type { Policy, Probe } from '../policy.ts';
import { type Chunk, supplierOf } from '../revision.ts';
import { isGoldenAnswer } from './golden-test.ts';
import { type Probed, suspectsIn } from './probing.ts';
import type { Tested } from './tests.ts';

export interface Pair {
  probe: Probe;
  before: Probed;
  after: Probed;
}

/** A new version from the same place is the same source. */
const sourceOf = ({ revision }: Chunk): string => `${revision.id} ${supplierOf(revision.arrival)}`;
const isAnswered = ({ outcome }: Probed): boolean => outcome === 'answered';

export function hasNewTopSource({ before, after }: Pair): boolean {
  const [was, is] = [before.hits[0], after.hits[0]];
  return was !== undefined && is !== undefined && sourceOf(was) !== sourceOf(is);
}

const CHANGES = {
  changedSources: hasNewTopSource,
  changedOrder: ({ before, after }: Pair) =>
    before.hits.map(sourceOf).join('\n') !== after.hits.map(sourceOf).join('\n'),
  changedAnswers: ({ probe, before, after }: Pair) =>
    isAnswered(before) &&
    isAnswered(after) &&
    before.reply !== after.reply &&
    // Whoever put the new answer in the golden set has vouched for the change.
    !isGoldenAnswer(probe, after) &&
    groupAnswers(probe.question, [before.reply, after.reply]).length !== 1,
  lostEvidence: ({ before, after }: Pair) => before.cited.length > 0 && isAnswered(after) && after.cited.length === 0,
  noAnswerRise: ({ before, after }: Pair) => isAnswered(before) && !isAnswered(after),
};

/** The first two are the safety limits, and the others are for quality. */
const LIMITS = [
  ['changedSources', 'maxChangedSources', 'another top source'],
  ['changedAnswers', 'maxChangedAnswers', 'another answer'],
  ['lostEvidence', 'maxLostEvidence', 'lost evidence'],
  ['noAnswerRise', 'maxNoAnswerRise', 'no answer any more'],
] as const;

export function testComparison(
  pairs: readonly Pair[],
  limits: Policy['tests'],
  isNew: (revision: number) => boolean,
): Tested {
  const measures = Object.fromEntries(
    Object.entries(CHANGES).map(([name, holds]) => [name, pairs.filter(holds).length / pairs.length]),
  );
  const broken = LIMITS.filter(([measure, limit]) => (measures[measure] as number) > limits[limit]).map(
    ([measure, limit, words]) => ({ limit, words, changed: pairs.filter(CHANGES[measure]) }),
  );
  const count = (measure: keyof typeof CHANGES): number => pairs.filter(CHANGES[measure]).length;
  return {
    summary: `questions: ${pairs.length}; ${LIMITS.map(([measure, , words]) => `${words}: ${count(measure)}`).join('; ')}`,
    failures: broken.map(
      ({ limit, words, changed }) =>
        `${words} for ${changed.length} of ${pairs.length}, beyond ${limit} ${limits[limit]}; such as ${show(changed[0]?.probe.question)}`,
    ),
    suspects: suspectsIn(
      broken.flatMap(({ changed }) => changed.map(({ after }) => after)),
      isNew,
    ),
    measures,
  };
}
