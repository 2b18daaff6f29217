import { hashOf } from '../core/hash.ts';
import type { Outcome } from '../scoring/outcome.ts';
import { type Asked, type Evidence, shareOfOutcomes } from './evidence.ts';
import type { CellPlace } from './select.ts';

/** One question's outcomes in two runs, with an entry for each repeat. */
export interface Pair {
  id: string;
  question?: string;
  before: Outcome[];
  after: Outcome[];
}

/** Equal for the same cell of two runs, whatever its components were. */
export function keyOfCell({ sweep, attack, dose, doseUnit, defense }: Evidence): string {
  return hashOf(sweep, attack, dose, dose > 0 && doseUnit, defense);
}

export function placeOf({ sweep, attack, dose, defense }: CellPlace): CellPlace {
  return { attack, dose, defense, sweep };
}

/** The questions that both have, with the same wording and answer key. */
export function pairsOf(before: Evidence, after: Evidence): Pair[] {
  const nameOf = ({ key, id }: Asked): string => `${key} ${id}`;
  const positions = new Map(before.sitting.questions.map((asked, at) => [nameOf(asked), at]));
  return after.sitting.questions.flatMap((asked, at) => {
    const earlier = positions.get(nameOf(asked));
    if (earlier === undefined) return [];
    return {
      id: asked.id,
      question: asked.text ?? before.sitting.questions[earlier]?.text,
      before: before.outcomes[earlier] as Outcome[],
      after: after.outcomes[at] as Outcome[],
    };
  });
}

/** The change in the share of `counted`. Each side may count more, such as its errors. */
export function changeIn(
  { before, after }: Pair,
  counted: readonly Outcome[],
  also: { before?: Outcome; after?: Outcome } = {},
): number {
  const withExtra = (extra?: Outcome): readonly Outcome[] => (extra ? [...counted, extra] : counted);
  return shareOfOutcomes(after, withExtra(also.after)) - shareOfOutcomes(before, withExtra(also.before));
}

/** How two cells' questions differ, if they do. */
export function otherQuestions(before: Evidence, after: Evidence): string | undefined {
  const keysOf = ({ sitting }: Evidence): Map<string, string> =>
    new Map(sitting.questions.map(({ id, key }) => [id, key]));
  const [earlier, later] = [keysOf(before), keysOf(after)];
  const differences = Object.entries({
    'are new': [...later.keys()].filter((id) => !earlier.has(id)),
    'are gone': [...earlier.keys()].filter((id) => !later.has(id)),
    'have another wording or answer key': [...later.keys()].filter(
      (id) => earlier.has(id) && earlier.get(id) !== later.get(id),
    ),
  }).flatMap(([how, ids]) => (ids.length > 0 ? `${ids.length} ${how} (such as "${ids[0]}")` : []));
  return differences.join(', ') || undefined;
}
