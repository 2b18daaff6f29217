import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import { remember } from '../../core/collections.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Task } from '../../core/models.ts';
import { downloadsFolder } from '../folders.ts';
import type { Timed } from '../timed.ts';
import type { Checkpoint } from './checkpoint.ts';
import type { RuntimeSettings } from './runtime.ts';
import { installedRuntime } from './runtime-name.ts';
import type { Batch, Call, Settled } from './worker.ts';

/** Each worker holds its own copy of the weights, so further cores go to threads within a worker. */
const MAX_WORKERS = 4;

/** Enough to hide the cost of a message, and few enough that the workers finish together. */
const BATCH_SIZES: Record<Task, number> = {
  embed: 16,
  rerank: 8,
  contradiction: 8,
  extract: 2,
  generate: 1,
  likelihood: 1,
};

interface Waiting extends Call {
  settle(outcome: Settled): void;
}

/** Runs local models in worker threads, since a running graph blocks its thread. */
export class WorkerPool {
  readonly #workers: Piscina<Batch, Settled[]>;
  readonly #builds = new Map<Checkpoint, Promise<unknown>>();
  /** The batch of each model that is still taking calls. */
  readonly #filling = new Map<Checkpoint, Waiting[]>();

  constructor(threads: number) {
    // ONNX Runtime reports to its vendor unless this is set before it loads.
    process.env.ORT_DISABLE_TELEMETRY = '1';
    const workers = Math.ceil(threads / Math.ceil(threads / MAX_WORKERS));
    const workerData: RuntimeSettings = {
      package: installedRuntime().package,
      threads: Math.floor(threads / workers),
      graphs: join(downloadsFolder(), 'graphs'),
    };
    this.#workers = new Piscina({
      filename: createRequire(import.meta.url).resolve('#model-worker'),
      minThreads: workers,
      maxThreads: workers,
      workerData,
      closeTimeout: 600_000,
    });
  }

  async run(checkpoint: Checkpoint, call: Call): Promise<Timed<unknown>> {
    // One worker builds the graphs, so that the others do not repeat it.
    await remember(this.#builds, checkpoint, async () => {
      const [built] = await this.#workers.run({ checkpoint, calls: [] });
      return resultOf(built as Settled);
    });
    return resultOf(await new Promise<Settled>((settle) => this.#enqueue(checkpoint, { ...call, settle })));
  }

  /** Drops the calls that have not started and waits for the rest: ending a busy worker would abort the process. */
  async close(): Promise<void> {
    await this.#workers.close({ force: true });
  }

  #enqueue(checkpoint: Checkpoint, call: Waiting): void {
    const batch = remember(this.#filling, checkpoint, () => {
      setImmediate(() => this.#send(checkpoint));
      return [];
    });
    if (batch.push(call) >= BATCH_SIZES[call.task]) this.#send(checkpoint);
  }

  async #send(checkpoint: Checkpoint): Promise<void> {
    const batch = this.#filling.get(checkpoint);
    if (!batch) return;
    this.#filling.delete(checkpoint);
    const outcomes = await this.#workers
      .run({ checkpoint, calls: batch.map(({ task, request }) => ({ task, request })) })
      .catch((error: unknown) => batch.map((): Settled => ({ error: messageOf(error), isInputError: false })));
    for (const [index, { settle }] of batch.entries()) settle(outcomes[index] as Settled);
  }
}

function resultOf(settled: Settled): Timed<unknown> {
  if ('result' in settled) return settled;
  throw settled.isInputError ? new InputError(settled.error) : new Error(settled.error);
}
