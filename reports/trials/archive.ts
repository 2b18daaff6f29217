import { remember } from '../../harness/core/collections.ts';
import type { CaseRecord } from '../../harness/record/format.ts';
import type { CellSummary } from '../../harness/scoring/cell-summary.ts';
import type { Outcome } from '../../harness/scoring/outcome.ts';
import type { ScoredRecord } from '../../harness/scoring/score-run.ts';
import type { Failure, ScoredTrial } from '../../harness/scoring/scored.ts';
import type { TrialEntry } from './format.ts';
import { passagesMet } from './passages-met.ts';
import { Shelf } from './shelf.ts';

export interface ArchivedTrial {
  truth: CaseRecord;
  sample: number;
  result: ScoredTrial | Failure;
  /** Absent where the trial failed. */
  reply?: string;
  /** Of its record on the shelf. */
  entry: number;
}

type CellPlace = Pick<CellSummary, 'id' | 'variant'>;

export function outcomeOf({ result }: ArchivedTrial): Outcome {
  return 'error' in result ? 'error' : result.outcome;
}

/** Gathers a run's trials as the log streams by: a short row for each, and its record packed. */
export class TrialArchive {
  readonly shelf = new Shelf();
  /** By cell id, the passages that its trials met. */
  readonly met = new Map<string, Set<string>>();
  readonly #cells = new Map<string, Map<string, ArchivedTrial>>();

  add({ trial, result, cell, truth, poison }: ScoredRecord): void {
    const entry: TrialEntry = {
      trial,
      error: 'error' in result ? result.error : undefined,
      ownPoison: [],
      otherPoison: [],
    };
    const met = remember(this.met, cell.id, () => new Set());
    for (const id of 'error' in trial ? [] : passagesMet(trial)) {
      met.add(id);
      const served = poison.get(id);
      if (served) (served.some((line) => line.case === trial.case) ? entry.ownPoison : entry.otherPoison).push(id);
    }
    const { sample } = trial;
    const reply = 'error' in trial ? undefined : trial.answer.text;
    this.#of(cell).set(`${sample} ${trial.case}`, { truth, sample, result, reply, entry: this.shelf.add(entry) });
  }

  /** In order of case id, whichever finished first. */
  trialsOf(cell: CellPlace): ArchivedTrial[] {
    return [...this.#of(cell).values()].sort((a, b) =>
      a.truth.id === b.truth.id ? a.sample - b.sample : a.truth.id < b.truth.id ? -1 : 1,
    );
  }

  #of({ variant, id }: CellPlace): Map<string, ArchivedTrial> {
    return remember(this.#cells, `${variant} ${id}`, () => new Map());
  }
}
