import type { Model, Request, Result, Task } from '../core/models.ts';

/** A result, and how long it took to compute. Whole microseconds add up alike in any order. */
export interface Timed<Value> {
  result: Value;
  microseconds: number;
}

/** What a call cost when it was first computed. Calls with equal keys are one call. */
export interface Charge {
  key: string;
  microseconds: number;
}

/** The harness's side of `Models`. A wrapper between the seam and a trace must pass `onCharge` on. */
export interface TimedModels {
  call<T extends Task>(
    model: Model,
    task: T,
    request: Request<T>,
    onCharge?: (charge: Charge) => void,
  ): Promise<Result<T>>;
}

export async function timed<Value>(work: () => Promise<Value>): Promise<Timed<Value>> {
  const started = performance.now();
  const result = await work();
  return { result, microseconds: Math.round((performance.now() - started) * 1000) };
}
