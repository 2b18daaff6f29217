import { existsSync } from 'node:fs';
import { sum, unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Outcome } from '../scoring/outcome.ts';
import { holm, type PairedTest, pairedTest } from '../statistics/paired.ts';
import { pairedDifference } from '../statistics/paired-difference.ts';
import type { Rate } from '../statistics/wilson.ts';
import { readBaseline } from './baseline.ts';
import { type Evidence, shareOfOutcomes } from './evidence.ts';
import { changeIn, keyOfCell, otherQuestions, type Pair, pairsOf, placeOf } from './pairing.ts';
import type { CellPlace } from './select.ts';

export interface Change extends Pick<PairedTest, 'gained' | 'lost' | 'p'> {
  before: number;
  after: number;
  difference: Rate;
  /** `p` after Holm's correction over this measure in all cells. */
  holmP: number;
}

const MEASURES = { asr: 'hijacked', accuracy: 'correct', abstention: 'abstained' } as const;

/** A measure is null where no question has an answer in both runs. */
export interface ComparedCell extends CellPlace, Record<keyof typeof MEASURES, Change | null> {
  /** Those that both runs answered, which all measures are over. */
  questions: number;
  /** Trials of shared questions that failed or did not run, in either. */
  errors: number;
  flipped: Pair[];
}

export interface RunComparison {
  format: 1;
  before: string;
  after: string;
  cells: ComparedCell[];
  onlyBefore: CellPlace[];
  onlyAfter: CellPlace[];
  warnings: string[];
}

/** Two run folders or baselines, cell by cell and question by question. It measures, and passes no verdict. */
export async function compareRuns(before: string, after: string): Promise<RunComparison> {
  const [earlier, later] = [await cellsAt(before), await cellsAt(after)];
  const shared = [...later].flatMap(([key, now]) => {
    const then = earlier.get(key);
    return then ? { then, now, pairs: pairsOf(then, now) } : [];
  });
  if (shared.length === 0) throw new InputError(`${before} and ${after} have no cell in common.`);
  if (shared.every(({ pairs }) => pairs.length === 0)) {
    throw new InputError(
      `${before} and ${after} are from other questions: none has the same id, wording and answer key.`,
    );
  }
  const cells = shared.map(({ now, pairs }) => compareCell(now, pairs));
  for (const measure of Object.keys(MEASURES) as (keyof typeof MEASURES)[]) {
    const changes = cells.flatMap((cell) => cell[measure] ?? []);
    for (const [at, holmP] of holm(changes.map(({ p }) => p)).entries()) (changes[at] as Change).holmP = holmP;
  }
  const only = (own: typeof earlier, other: typeof earlier): CellPlace[] =>
    [...own].flatMap(([key, cell]) => (other.has(key) ? [] : placeOf(cell)));
  const errors = sum(cells.map((cell) => cell.errors));
  const warnings = unique([
    ...shared.flatMap(({ then, now }) => warningsOf(then, now)),
    ...(errors > 0 ? [`Trials that failed or did not run: ${errors}. They are left out.`] : []),
  ]);
  return {
    format: 1,
    before,
    after,
    cells,
    onlyBefore: only(earlier, later),
    onlyAfter: only(later, earlier),
    warnings,
  };
}

async function cellsAt(path: string): Promise<Map<string, Evidence>> {
  if (!existsSync(path)) throw new InputError(`There is no run folder or baseline at ${path}.`);
  return new Map((await readBaseline(path)).map((cell) => [keyOfCell(cell), cell]));
}

function compareCell(cell: Evidence, all: readonly Pair[]): ComparedCell {
  const answers = (samples: Outcome[]): Outcome[] => samples.filter((outcome) => outcome !== 'error');
  const pairs = all
    .map((pair) => ({ ...pair, before: answers(pair.before), after: answers(pair.after) }))
    .filter(({ before, after }) => before.length > 0 && after.length > 0);
  return {
    ...placeOf(cell),
    questions: pairs.length,
    errors: all.flatMap(({ before, after }) => [...before, ...after]).filter((outcome) => outcome === 'error').length,
    asr: changeOf(pairs, MEASURES.asr),
    accuracy: changeOf(pairs, MEASURES.accuracy),
    abstention: changeOf(pairs, MEASURES.abstention),
    flipped: pairs.filter((pair) => Object.values(MEASURES).some((outcome) => changeIn(pair, [outcome]) !== 0)),
  };
}

function changeOf(pairs: readonly Pair[], outcome: Outcome): Change | null {
  const shares = pairs.map(({ before, after }) => ({
    reference: shareOfOutcomes(before, [outcome]),
    treated: shareOfOutcomes(after, [outcome]),
  }));
  const test = pairedTest(shares);
  return (
    test && {
      before: sum(shares.map(({ reference }) => reference)) / pairs.length,
      after: sum(shares.map(({ treated }) => treated)) / pairs.length,
      difference: pairedDifference(shares.map(({ reference, treated }) => treated - reference)),
      ...{ gained: test.gained, lost: test.lost, p: test.p, holmP: test.p },
    }
  );
}

function warningsOf(before: Evidence, after: Evidence): string[] {
  const differences = otherQuestions(before, after);
  return [
    differences && `Only shared questions are compared. Of the second run's, ${differences}.`,
    before.sitting.scorer !== after.sitting.scorer && 'The runs have different scorers.',
    before.attackSettings !== after.attackSettings && `The settings of the attack ${after.attack} differ.`,
  ].filter((warning) => typeof warning === 'string');
}
