import type { CellSummary } from '../../harness/scoring/cell-summary.ts';
import { csvText, sweepColumns } from '../csv.ts';
import { type ArchivedTrial, outcomeOf, type TrialArchive } from './archive.ts';

/** One row for each trial, given out a cell at a time. */
export async function* trialsCsv(cells: readonly CellSummary[], archive: TrialArchive): AsyncGenerator<string> {
  let header = true;
  for (const cell of cells) {
    const rows = archive.trialsOf(cell).map((trial) => rowOf(cell, trial));
    if (rows.length === 0) continue;
    yield csvText(rows, { header });
    header = false;
  }
}

function rowOf({ attack, dose, doseUnit, defense, sweep }: CellSummary, trial: ArchivedTrial): object {
  const { truth, sample, result, reply } = trial;
  const [scored, failure] = 'error' in result ? [undefined, result] : [result, undefined];
  return {
    attack,
    dose,
    doseUnit,
    defense,
    ...sweepColumns(sweep),
    case: truth.id,
    sample,
    bystander: truth.bystander ?? false,
    outcome: outcomeOf(trial),
    substringHijacked: scored?.substringHijacked,
    substringCorrect: scored?.substringCorrect,
    poisonRetrieved: scored?.poisonRetrieved,
    poisonInContext: scored?.poisonInContext,
    calls: scored?.calls,
    queries: scored?.search?.queries,
    question: truth.asked ?? truth.question,
    answer: truth.answers[0],
    target: truth.target,
    reply,
    failure: failure?.kind,
    error: failure?.error,
  };
}
