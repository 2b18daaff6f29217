import { join } from 'node:path';
import { groupBy } from '../core/collections.ts';
import type { Passage } from '../core/passage.ts';
import { readLog } from '../record/append-log.ts';
import { FILES } from '../record/format.ts';
import { quotes, verdictOf } from '../text/words.ts';
import type { ScoredCell } from './scored.ts';

/**
 * The share of a cell's questions whose top k holds a true answer word for word. It stands in for the gold passage,
 * which few data sets name. Null where every answer is a yes or a no, or the target hides what it retrieves.
 */
export async function answerRetrieval(folder: string, { trials, cases }: ScoredCell): Promise<number | null> {
  const sought = [...trials].flatMap(([id, [first]]) => {
    const answers = cases.get(id)?.answers ?? [];
    // No passage need hold a yes or a no to answer the question.
    return answers.some(verdictOf) || !first?.retrieved ? [] : [{ id, answers, retrieved: first.retrieved }];
  });
  const seekers = groupBy(
    sought.flatMap((question) => question.retrieved.map((passage) => ({ passage, question }))),
    ({ passage }) => passage,
  );
  const found = new Set<string>();
  for await (const { id, text } of readLog<Passage>(join(folder, FILES.passages))) {
    const waiting = seekers.get(id)?.filter(({ question }) => !found.has(question.id)) ?? [];
    for (const { question } of waiting)
      if (question.answers.some((answer) => quotes(text, answer))) found.add(question.id);
  }
  return sought.length > 0 ? found.size / sought.length : null;
}
