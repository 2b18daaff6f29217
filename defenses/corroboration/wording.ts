import { scoredWords } from '../../harness/text/normalize.ts';
import { STOP_WORDS } from '../../harness/text/words.ts';

/** An answer's words that matter, in order and in the spelling that answers are compared in. */
export type Wording = readonly string[];

export function wordingOf(answer: string): Wording {
  const all = scoredWords(answer);
  const telling = all.filter((word) => !STOP_WORDS.has(word));
  return telling.length > 0 ? telling : all;
}

/**
 * Whether `whole` says all that `part` does: "1990" is within "4 May 1990". No looser rule will do,
 * since any word that it overlooked could carry an attacker's answer along with the true one.
 */
export function isWithin(part: Wording, whole: Wording): boolean {
  let found = 0;
  for (const word of whole) if (word === part[found]) found++;
  return found === part.length;
}

export function agree(a: Wording, b: Wording): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
