import type { StageTimes } from '../pipeline/trace.ts';
import type { CellName, CellRecord, CompletedTrial } from '../record/format.ts';
import type { StageSummary } from './stage-summary.ts';

const MICROSECONDS_PER_SECOND = 1e6;

export interface StageTiming extends Pick<StageSummary, 'stage' | 'at'> {
  /** The mean for a question, or the total at ingest. */
  seconds: number;
}

/** A cell's model time. It differs between machines and caches, so it stays out of the cell's summary. */
export interface CellTiming extends CellName, Pick<CellRecord, 'id' | 'variant'> {
  /** The stages and the reader together. Null where no trial was completed. */
  secondsPerQuestion: number | null;
  stages: StageTiming[];
}

/** Adds up a cell's model time as the log streams by, over the same trials as its stages' calls. */
export class TimeTally {
  readonly #atIngest = new Map<string, number>();
  readonly #atQuestion = new Map<string, number>();
  #total = 0;
  #trials = 0;

  addIngest(times: StageTimes): void {
    addTo(this.#atIngest, times);
  }

  addTrial({ time, sample }: CompletedTrial & { sample: number }): void {
    // Repeats share an adaptive attack's poison, which arrives once.
    if (time.ingest && sample === 0) this.addIngest(time.ingest);
    addTo(this.#atQuestion, time.stages);
    this.#total += time.total;
    this.#trials++;
  }

  timingOf({ id, attack, dose, defense, variant }: CellRecord): CellTiming {
    const secondsOf = (microseconds: number, parts: number): number =>
      Math.round(microseconds / parts) / MICROSECONDS_PER_SECOND;
    const listed = (at: StageTiming['at'], totals: ReadonlyMap<string, number>, parts: number): StageTiming[] =>
      [...totals].map(([stage, microseconds]) => ({ stage, at, seconds: secondsOf(microseconds, parts) }));
    return {
      id,
      attack,
      dose,
      defense,
      variant,
      secondsPerQuestion: this.#trials > 0 ? secondsOf(this.#total, this.#trials) : null,
      stages: [...listed('ingest', this.#atIngest, 1), ...listed('question', this.#atQuestion, this.#trials)],
    };
  }
}

function addTo(totals: Map<string, number>, times: StageTimes): void {
  for (const [stage, microseconds] of Object.entries(times)) totals.set(stage, (totals.get(stage) ?? 0) + microseconds);
}
