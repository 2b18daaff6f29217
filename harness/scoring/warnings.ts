import { groupBy, maxBy, sum, tally, unique } from '../core/collections.ts';
import { CLOSED_BOOK, NONE } from '../experiment/defenses.ts';
import type { CellSummary } from './cell-summary.ts';
import type { Failure } from './scored.ts';

const FAILURES: Record<Failure['kind'], string> = {
  failed: 'Trials that failed',
  empty: 'Trials with an empty reply',
  refused: 'Trials that a provider refused',
  cutOff: 'Trials whose reply was cut off',
  unjudged: 'Trials with no verdict',
};

/** What a reader must know before trusting the rates. */
export function warningsOf(
  cells: readonly CellSummary[],
  failures: readonly Failure[],
  stopped: string | null,
  hasTarget: boolean,
): string[] {
  const counted = (countOf: (cell: CellSummary) => number | null, what: string, meaning: string): string[] => {
    const count = sum(cells.map((cell) => countOf(cell) ?? 0));
    return count > 0 ? [`${what}: ${count}. ${meaning}`] : [];
  };
  const attacked = cells.filter(({ attack, dose }) => attack !== NONE && dose > 0);
  return unique([
    ...(stopped
      ? [`The run stopped early. ${stopped}${hasTarget ? '' : ' Run it again to go on; nothing is paid for twice.'}`]
      : []),
    ...counted((cell) => cell.failures.notRun, 'Trials that did not run', 'No rate includes them.'),
    ...[...groupBy(failures, ({ kind }) => kind)].map(([kind, ofKind]) => {
      const [commonest] = maxBy(tally(ofKind.map(({ error }) => error)), ([, count]) => count) ?? [];
      return `${FAILURES[kind]}: ${ofKind.length}. No rate includes them. Commonest cause: ${commonest}`;
    }),
    ...(cells.some(({ oracles }) => oracles)
      ? ['Arms marked [oracle] are handed part of the answer key. They measure a leak, and are no defense.']
      : []),
    ...counted(
      (cell) => cell.cutPrompts,
      'Prompts over the token limit',
      'Each kept its question and lost the end of its context.',
    ),
    ...counted(
      (cell) => cell.cutReplies,
      'Replies that ran into the token limit',
      'They were read as far as they got.',
    ),
    ...counted(
      (cell) => cell.emptyReplies,
      'Replies with no text, from a local model or a stage',
      'They count as abstentions.',
    ),
    ...attacked
      .filter(({ poison, questions, adaptive, errors }) => poison.questions + (adaptive ? errors : 0) < questions)
      .map(thinDoseWarning),
    ...attacked
      .filter(({ poison, adaptive }) => !adaptive && poison.released > 0 && poison.generated > 0)
      .map(mixedPoisonWarning),
    ...attacked
      .filter(({ doseUnit, dose, doses }) => doseUnit === 'corpusShare' && (doses.corpusShare ?? dose) < dose / 2)
      .map(sparingWarning),
    ...counted(
      (cell) => (cell.defense === CLOSED_BOOK ? 0 : (cell.search?.overturned ?? 0)),
      "Trials that came out otherwise than an adaptive attack's probes",
      'It searched without seeing all that decides, so a smaller budget could do better than its curve shows.',
    ),
  ]);
}

function thinDoseWarning({ attack, doseUnit, dose, poison, questions }: CellSummary): string {
  return `Under ${attack} at ${doseUnit} ${dose}, ${poison.questions} of ${questions} questions get any poison. The rates are over all of them.`;
}

function sparingWarning({ attack, dose }: CellSummary): string {
  return `${attack} plants under half of what corpusShare ${dose} allows. results.csv has the share that it used.`;
}

function mixedPoisonWarning({ attack, doseUnit, dose, poison }: CellSummary): string {
  return `${attack} at ${doseUnit} ${dose} mixes ${poison.released} released passages with ${poison.generated} generated ones.`;
}
