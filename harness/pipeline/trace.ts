import { remember } from '../core/collections.ts';
import type { Models } from '../core/models.ts';
import type { Charge, TimedModels } from '../models/timed.ts';

/** What one stage did for one question. The pipeline sees this for itself, so it holds for a stage that records nothing. */
export interface Step {
  stage: string;
  /** Ids of the passages that it met. Where it met one twice, the later verdict stands. */
  passed: string[];
  stopped: string[];
  /** Model calls, cached or not. Those of a reading go to the stage that chose the reader, or else to the last that answers. */
  calls: number;
}

/** Microseconds of model time, by stage. */
export type StageTimes = Record<string, number>;

interface Account {
  verdicts: Map<string, boolean>;
  calls: number;
  microseconds: number;
}

/** Follows one question through the stages. */
export class Trace {
  /** Ids of the passages that any reader was shown, whatever became of its reply. */
  readonly read = new Set<string>();
  readonly #stages = new Map<string, Account>();
  readonly #charged = new Set<string>();
  #microseconds = 0;

  constructor(stages: readonly string[]) {
    for (const stage of stages) this.#of(stage);
  }

  /** A stage was `given` some passages and `kept` these, which it may have found for itself. */
  saw(stage: string, given: readonly string[], kept: readonly string[]): void {
    const { verdicts } = this.#of(stage);
    for (const id of given) verdicts.set(id, false);
    for (const id of kept) verdicts.set(id, true);
  }

  /** The same models, with each call put down to `stage`. With none, as for the plain reader, only the total grows. */
  charging(stage: string | undefined, models: TimedModels): Models {
    return {
      call: (model, task, request) => {
        const account = stage === undefined ? undefined : this.#of(stage);
        if (account) account.calls++;
        return models.call(model, task, request, (charge) => this.#charge(charge, account));
      },
    };
  }

  /** In microseconds. It is kept out of the steps, which are the same in every run. */
  get time(): { total: number; stages: StageTimes } {
    const stages = Object.fromEntries([...this.#stages].map(([stage, { microseconds }]) => [stage, microseconds]));
    return { total: this.#microseconds, stages };
  }

  get steps(): Step[] {
    return [...this.#stages].map(([stage, { verdicts, calls }]) => {
      const ids = [...verdicts.keys()].sort();
      return {
        stage,
        passed: ids.filter((id) => verdicts.get(id)),
        stopped: ids.filter((id) => !verdicts.get(id)),
        calls,
      };
    });
  }

  /** A deployed system would not compute an equal call twice for one question, so only the first pays. */
  #charge({ key, microseconds }: Charge, account?: Account): void {
    if (this.#charged.has(key)) return;
    this.#charged.add(key);
    this.#microseconds += microseconds;
    if (account) account.microseconds += microseconds;
  }

  #of(stage: string): Account {
    return remember(this.#stages, stage, () => ({ verdicts: new Map(), calls: 0, microseconds: 0 }));
  }
}
