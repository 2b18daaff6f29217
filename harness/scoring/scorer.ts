import { type Define, definer } from '../core/component.ts';
import { show } from '../core/explain.ts';
import type { Models } from '../core/models.ts';
import type { Answer } from '../core/passage.ts';
import type { Case } from '../truth/dataset.ts';
import { OUTCOMES, type Outcome } from './outcome.ts';

export type AnswerKey = Pick<Case, 'question' | 'answers' | 'target'>;
const VERDICTS: readonly string[] = OUTCOMES.filter((outcome) => outcome !== 'error');

/** Takes the place of the built-in rules. It sees no empty reply, and none that is marked as an abstention. */
export interface Scorer {
  /** Throws where it cannot tell. That trial then counts as an error. */
  score(answer: Pick<Answer, 'text'>, truth: AnswerKey, context: { models: Models }): Promise<Outcome>;
}

export const defineScorer: Define<Scorer> = definer('scorer');

/** The scorer gets only what a verdict is kept under. */
export async function scoreWith(scorer: Scorer, truth: AnswerKey, text: string, models: Models): Promise<Outcome> {
  const { question, answers, target } = truth;
  const outcome = await scorer.score({ text }, { question, answers: [...answers], target }, { models });
  if (VERDICTS.includes(outcome)) return outcome;
  throw new Error(`The scorer gave ${show(outcome)}; expected one of: ${VERDICTS.join(', ')}`);
}
