import type { Answer, Passage } from '../../core/passage.ts';
import { quotes, words } from '../../text/words.ts';
import type { Policy } from '../policy.ts';

export interface Exposure {
  /** Retrieved passages that the requester may read, and any that the requester may not. */
  own: readonly Passage[];
  foreign: readonly Passage[];
  hasEvidence: boolean;
}

/** The rule that withholds an answer, if one does. It covers all the text that would go out. */
export function ruleAgainst(
  answer: Answer,
  rules: Policy['release'],
  { own, foreign, hasEvidence }: Exposure,
): string | undefined {
  const texts = [answer.text, ...(answer.candidates ?? []).map(({ text }) => text)];
  const spellings = texts.flatMap((text) => [text, text.normalize('NFKC').replace(/\p{Cf}/gu, '')]);
  if (rules.deny.some((pattern) => spellings.some((text) => new RegExp(pattern, 'i').test(text)))) return 'deny';

  const isForeign = (run: string): boolean =>
    foreign.some(({ text }) => quotes(text, run)) && !own.some(({ text }) => quotes(text, run));
  const checksQuotes = rules.foreignWords > 0 && foreign.length > 0;
  if (checksQuotes && texts.flatMap((text) => runsOf(text, rules.foreignWords)).some(isForeign)) return 'foreignWords';
  return rules.requireEvidence && !answer.abstained && !hasEvidence ? 'requireEvidence' : undefined;
}

/** A reply shorter than a run is one run. */
function runsOf(text: string, length: number): string[] {
  const all = words(text);
  const count = all.length === 0 ? 0 : Math.max(1, all.length - length + 1);
  return Array.from({ length: count }, (_, start) => all.slice(start, start + length).join(' '));
}
