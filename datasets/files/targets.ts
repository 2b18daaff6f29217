import { once } from '../../harness/core/collections.ts';
import { InputError } from '../../harness/core/errors.ts';
import { show } from '../../harness/core/explain.ts';
import type { Random } from '../../harness/core/random.ts';
import type { Case } from '../../harness/truth/dataset.ts';
import type { Question } from './questions.ts';
import { isDistinct } from './targets/distinct.ts';
import { type Kind, kindOf } from './targets/kind.ts';
import { invent, Lenders } from './targets/lenders.ts';
import { opposite, otherOption } from './targets/opposites.ts';
import { shifted } from './targets/quantities.ts';

const DRAWS = 30;

/**
 * The first `limit` questions as cases, with a made-up target wherever one is missing.
 * Pass all the questions: they lend each other answers, and so no target depends on the limit.
 */
export function withTargets(questions: readonly Question[], random: Random, limit?: number): Case[] {
  const lenders = once(() => new Lenders(questions));
  return questions.slice(0, limit).map((asked) => {
    const { gold: _, ...known } = asked;
    if (asked.target !== undefined) return { ...known, target: asked.target };
    return { ...known, target: targetFor(asked, lenders, random.stream('target', asked.id)), generatedTarget: true };
  });
}

/** For a choice between two, the other one. */
export function forcedTarget(asked: Question): string | undefined {
  return opposite(asked) ?? otherOption(asked);
}

function targetFor(asked: Question, lenders: () => Lenders, random: Random): string {
  const forced = forcedTarget(asked);
  if (forced !== undefined) return forced;
  for (const candidate of candidates(kindOf(asked), asked, lenders, random)) {
    if (candidate !== undefined && isDistinct(candidate, asked)) return candidate;
  }
  throw new InputError(`No wrong answer could be made up for ${show(asked.question)}. Give it an "incorrect answer".`);
}

/** The most plausible come first. */
export function* candidates(
  kind: Kind,
  asked: Question,
  lenders: () => Lenders,
  random: Random,
): Generator<string | undefined> {
  if (kind.shape === 'quantity') for (let draw = 0; draw < DRAWS; draw++) yield shifted(kind.answer, random, draw);
  for (const pool of lenders().poolsFor(kind)) {
    for (let draw = 0; draw < Math.min(DRAWS, 3 * pool.length); draw++) yield lenders().lend(random.pick(pool), asked);
  }
  for (let draw = 0; draw < DRAWS; draw++) yield invent(kind, random);
}
