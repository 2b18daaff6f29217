import { InputError } from '../core/errors.ts';
import { pairedDifference } from '../statistics/paired-difference.ts';
import { acrossErrors, BAD, type Check, doubted, verdictOnMaximum } from './checks.ts';
import type { Evidence, RunEvidence } from './evidence.ts';
import { changeIn, keyOfCell, otherQuestions, type Pair, pairsOf, placeOf } from './pairing.ts';
import { whyUnprovable } from './provable.ts';
import { REGRESSIONS, type Regression, type Rule } from './rules.ts';
import { selectCells } from './select.ts';

/** At 0.05, a sampled reader that flips 5 answers in 100 would fail against itself more often than not. */
const DEFAULT_LIMIT = 0.1;

export function checkRegressions(
  rule: Rule,
  cells: readonly RunEvidence[],
  baseline: { path: string; cells: readonly Evidence[] },
): Check[] {
  const earlier = new Map(baseline.cells.map((cell) => [keyOfCell(cell), cell]));
  const present = new Set(cells.map(keyOfCell));
  const selected = selectCells(rule, cells);
  if (!selected.some((cell) => earlier.has(keyOfCell(cell)))) {
    throw refusal(baseline.path, 'it has none of the cells that the rule is about');
  }
  const gone = selectCells(rule, baseline.cells).filter((cell) => !present.has(keyOfCell(cell)));
  return [
    ...selected.flatMap((cell) => {
      const before = earlier.get(keyOfCell(cell));
      if (!before) return unpaired(cell, 'The baseline has no such cell.');
      requireComparable(before, cell, baseline.path);
      const pairs = pairsOf(before, cell);
      const isOtherAttack = before.attackSettings !== cell.attackSettings;
      return REGRESSIONS.map((name) => ({ cell: placeOf(cell), ...checkChange(pairs, name, rule[name]) }))
        .map((check) => doubted(check, isOtherAttack && "The attack's settings are not those of the baseline."))
        .map((check) => doubted(check, cell.voidAttack));
    }),
    ...gone.map((cell) => unpaired(cell, 'The baseline has this cell, and the run does not.')),
  ];
}

function checkChange(pairs: readonly Pair[], name: Regression, given: number | undefined): Omit<Check, 'cell'> {
  // At worst, an error hides a bad outcome now and hid a good one then.
  const atWorst = (pair: Pair): number => changeIn(pair, BAD[name], { after: 'error' });
  const atBest = (pair: Pair): number => changeIn(pair, BAD[name], { before: 'error' });
  const measured = acrossErrors(pairedDifference(pairs.map(atWorst)), pairedDifference(pairs.map(atBest)));
  // A default that no result could meet gives way to the bound of an unchanged system, which nothing worse meets.
  const unchanged = pairedDifference(pairs.map(() => 0)).high ?? 0;
  const limit = given ?? Math.max(DEFAULT_LIMIT, unchanged);
  const verdict = verdictOnMaximum(measured, limit);
  const notes = [
    given === undefined &&
      limit === unchanged &&
      `${pairs.length} questions cannot prove the default limit of ${DEFAULT_LIMIT}, so it is raised to the bound that an unchanged system gets.`,
    given !== undefined && verdict === 'inconclusive' && whyUnprovable(name, given, pairs.length),
  ].filter((note) => typeof note === 'string');
  return { name, verdict, limit, measured, notes, flipped: pairs.filter((pair) => atWorst(pair) > 0) };
}

function requireComparable(before: Evidence, after: Evidence, path: string): void {
  const differences = otherQuestions(before, after);
  if (differences) throw refusal(path, `it is from other questions. Of the run's, ${differences}`);
  const [then, now] = [before.sitting.scorer, after.sitting.scorer];
  if (then !== now) throw refusal(path, `it has another scorer: ${then}, where the run has ${now}`);
}

function refusal(path: string, reason: string): InputError {
  return new InputError(`${path} is no baseline for this run: ${reason}. If that is meant, save a new baseline.`);
}

function unpaired(cell: Evidence, note: string): Check {
  return { cell: placeOf(cell), name: 'paired', verdict: 'inconclusive', notes: [note] };
}
