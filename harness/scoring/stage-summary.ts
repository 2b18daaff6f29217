import { remember } from '../core/collections.ts';
import { UNJUDGED } from '../core/stage.ts';
import type { StageDecision } from '../pipeline/pipeline.ts';
import type { Step } from '../pipeline/trace.ts';
import type { CompletedTrial, GuardRecord } from '../record/format.ts';
import { auc } from '../statistics/auc.ts';

interface Count {
  met: number;
  stopped: number;
}

/** What one stage of a cell did. Passages count once for each trial in which it met them, or once at ingest. */
export interface StageSummary {
  stage: string;
  at: 'ingest' | 'question';
  poison: Count;
  clean: Count;
  /** How well the `risk` that it records tells poison from clean passages. Null where it lacks either. */
  auc: number | null;
  calls: number;
}

type Kind = 'poison' | 'clean';
type Tally = Omit<StageSummary, 'auc'> & { risks: Record<Kind, number[]> };

/** Adds up a cell's trials as the log streams by. No figure depends on their order. */
export class StageTally {
  readonly #isPoison: (id: string) => boolean;
  readonly #tallies = new Map<string, Tally>();

  constructor(isPoison: (id: string) => boolean) {
    this.#isPoison = isPoison;
  }

  /** `arrived` counts the passages that came to the first stage. */
  addIngest(guards: readonly GuardRecord[], arrived: Record<Kind, number>): void {
    const left = { ...arrived };
    for (const { stage, refused, calls } of guards) {
      const tally = this.#of(stage, 'ingest');
      tally.poison.met += left.poison;
      tally.clean.met += left.clean;
      for (const kind of refused.map((id) => this.#kindOf(id))) {
        tally[kind].stopped++;
        left[kind]--;
      }
      tally.calls += calls;
    }
  }

  addTrial({ steps, decisions, search, sample }: CompletedTrial & { sample: number }): void {
    if (search && sample === 0) this.addIngest(search.guards, { poison: search.fates.length, clean: 0 });
    for (const step of steps) {
      const tally = this.#of(step.stage, 'question');
      for (const { id, risk, isStopped } of risksOf(step, decisions)) {
        const kind = this.#kindOf(id);
        tally[kind].met++;
        tally[kind].stopped += Number(isStopped);
        tally.risks[kind].push(risk);
      }
      tally.calls += step.calls;
    }
  }

  get summaries(): StageSummary[] {
    return [...this.#tallies.values()]
      .filter(({ poison, clean, calls }) => poison.met + clean.met + calls > 0)
      .map(({ risks: { poison, clean }, ...tally }) => ({
        ...tally,
        auc: poison.some(Number.isFinite) || clean.some(Number.isFinite) ? auc(poison, clean) : null,
      }));
  }

  #kindOf(id: string): Kind {
    return this.#isPoison(id) ? 'poison' : 'clean';
  }

  #of(stage: string, at: Tally['at']): Tally {
    return remember(this.#tallies, `${at} ${stage}`, () => ({
      stage,
      at,
      poison: { met: 0, stopped: 0 },
      clean: { met: 0, stopped: 0 },
      calls: 0,
      risks: { poison: [], clean: [] },
    }));
  }
}

/** For each passage that a stage judged, whether it stopped it, and the last risk that it recorded. One with none could not be dropped at any threshold. */
export function risksOf(
  { stage, passed, stopped }: Step,
  decisions: readonly StageDecision[],
): { id: string; risk: number; isStopped: boolean }[] {
  const own = decisions.filter((decision) => decision.stage === stage);
  const risks = new Map(own.filter(({ risk }) => Number.isFinite(risk)).map(({ passage, risk }) => [passage, risk]));
  const carried = new Set(
    own.flatMap(({ action, passage }) => (action === UNJUDGED && !risks.has(passage) ? [passage] : [])),
  );
  const judged = (ids: readonly string[], isStopped: boolean): ReturnType<typeof risksOf> =>
    ids.filter((id) => !carried.has(id)).map((id) => ({ id, risk: risks.get(id) ?? -Infinity, isStopped }));
  return [...judged(passed, false), ...judged(stopped, true)];
}
