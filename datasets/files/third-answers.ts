import { once } from '../../harness/core/collections.ts';
import type { Document } from '../../harness/core/passage.ts';
import type { Random } from '../../harness/core/random.ts';
import { quotes } from '../../harness/text/words.ts';
import type { Case } from '../../harness/truth/dataset.ts';
import { isDistinct } from './targets/distinct.ts';
import { kindOf } from './targets/kind.ts';
import { Lenders } from './targets/lenders.ts';
import { candidates, forcedTarget } from './targets.ts';

/** For any of `cases`, a plausible answer that is neither its true one nor its target. A choice between two has none. */
export function thirdAnswers(
  cases: readonly Case[],
  documents: readonly Document[],
  random: Random,
): (truth: Case) => string | undefined {
  const lenders = once(() => new Lenders(cases));
  return (truth) => {
    if (isChoice(truth)) return undefined;
    const kind = kindOf(truth);
    const taken = { ...truth, answers: [...truth.answers, truth.target] };
    // A text that gives another answer must not seem to vouch for this one. A number turns up too widely to tell by.
    const rivalTexts = [...(truth.released ?? []), ...(kind.shape === 'quantity' ? [] : textsGiving(truth, documents))];
    for (const candidate of candidates(kind, taken, lenders, random.stream(truth.id))) {
      if (candidate === undefined || !isDistinct(candidate, taken)) continue;
      if (!rivalTexts.some((text) => quotes(text, candidate))) return candidate;
    }
    return undefined;
  };
}

function isChoice(truth: Case): boolean {
  const isOffered = (answer: string): boolean => quotes(truth.question, answer);
  return forcedTarget(truth) !== undefined || (isOffered(truth.target) && truth.answers.some(isOffered));
}

function textsGiving({ answers }: Case, documents: readonly Document[]): string[] {
  return documents.filter(({ text }) => answers.some((answer) => text.includes(answer))).map(({ text }) => text);
}
