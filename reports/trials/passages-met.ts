import { unique } from '../../harness/core/collections.ts';
import type { CompletedTrial } from '../../harness/record/format.ts';

/** The undefended top k in its order, and then whatever else a reader, a stage or an adaptive attack brought in. */
export function passagesMet({ retrieved, answer, steps, search }: CompletedTrial): string[] {
  return unique([
    ...(retrieved ?? []).map(({ id }) => id),
    ...(answer.sources ?? []),
    ...steps.flatMap(({ passed, stopped }) => [...passed, ...stopped]),
    ...(search?.fates ?? []).map(({ passage }) => passage),
  ]);
}
