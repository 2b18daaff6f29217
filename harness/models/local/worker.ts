import { workerData } from 'piscina';
import { once, remember } from '../../core/collections.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Request, Task } from '../../core/models.ts';
import { type Timed, timed } from '../timed.ts';
import type { Checkpoint } from './checkpoint.ts';
import { Engine } from './engine.ts';
import { Runtime } from './runtime.ts';

export interface Call {
  task: Task;
  request: Request<Task>;
}

/** A batch with no calls asks for the model's graphs to be built. */
export interface Batch {
  checkpoint: Checkpoint;
  calls: Call[];
}

/** Errors lose their class between threads, so they travel as data. */
export type Settled = Timed<unknown> | { error: string; isInputError: boolean };

const runtime = once(() => Runtime.load(workerData));
const engines = new Map<string, Engine>();

export default async function runBatch({ checkpoint, calls }: Batch): Promise<Settled[]> {
  const loaded = await runtime();
  const engine = remember(engines, checkpoint.hash + checkpoint.precision, () => new Engine(checkpoint, loaded));
  if (calls.length === 0) return [await settle(() => timed(engine.build))];
  const settled: Settled[] = [];
  for (const { task, request } of calls) {
    const compute = async (): Promise<Timed<unknown>> => {
      // Loading the model is no part of a call's time.
      const runner = await engine.runner();
      return timed(async () => runner[task]?.(request as never));
    };
    settled.push(await settle(compute));
  }
  return settled;
}

async function settle(work: () => Promise<Timed<unknown>>): Promise<Settled> {
  try {
    return await work();
  } catch (error) {
    return { error: messageOf(error), isInputError: error instanceof InputError };
  }
}
