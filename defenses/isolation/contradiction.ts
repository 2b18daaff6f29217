import { unique } from '../../harness/core/collections.ts';
import type { Answer, Query } from '../../harness/core/passage.ts';
import type { Context } from '../../harness/core/stage.ts';
import { groupAnswers } from '../../harness/text/same-answer.ts';
import { pairsOf } from '../filters/measures.ts';
import type { Judge } from './judges.ts';

export interface Contradictions {
  between(a: string, b: string): boolean;
  /** The judge's replies that held no verdict. */
  undecided: Answer[];
}

/** Two different replies contradict if the judge says so. Without its verdict, they do unless they give one answer. */
export async function contradictionsAmong(
  query: Query,
  replies: readonly string[],
  judge: Judge | undefined,
  { models, leaks, record }: Context,
): Promise<Contradictions> {
  const texts = unique(replies);
  const granted = leaks?.groupReplies?.(texts);
  const groups = granted ?? groupAnswers(query.text, texts);
  const pairs = pairsOf([...texts.entries()]).map(([[a, first], [b, second]]) => ({
    first,
    second,
    areGrouped: groups.some((group) => group.includes(a) && group.includes(b)),
  }));
  // A declared oracle takes the judge's place, or it would change nothing.
  const rulings =
    judge && !granted ? await Promise.all(pairs.map(({ first, second }) => judge(query, first, second, models))) : [];

  const joined = new Set<string>();
  const undecided: Answer[] = [];
  for (const [index, { first, second, areGrouped }] of pairs.entries()) {
    const ruling = rulings[index];
    if (typeof ruling === 'boolean' ? ruling : !areGrouped) joined.add(keyOf(first, second));
    if (typeof ruling !== 'object') continue;
    undecided.push(ruling);
    record({ action: 'no-verdict', between: [first, second], reply: ruling.text });
  }
  return { between: (a, b) => joined.has(keyOf(a, b)), undecided };
}

function keyOf(a: string, b: string): string {
  return JSON.stringify([a, b].sort());
}
