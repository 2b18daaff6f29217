import { availableParallelism } from 'node:os';
import { isAbsolute } from 'node:path';
import { remember } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import type { Model, ModelChoice, Request, Result, Task } from '../../core/models.ts';
import type { Progress } from '../../core/progress.ts';
import { DEFAULT_PRECISION } from '../parameters.ts';
import { requireTask } from '../tasks.ts';
import type { Timed } from '../timed.ts';
import { tasksOf } from './architecture.ts';
import { type Checkpoint, gatherCheckpoint } from './checkpoint.ts';
import { folderSource } from './folder-source.ts';
import { hubSource, NotDownloaded } from './hub-source.ts';
import type { WorkerPool } from './pool.ts';
import { ENGINE_VERSION, installedRuntime } from './runtime-name.ts';

const MAX_THREADS = 1024;

/** Models that run in this process. No worker starts until a call needs one. */
export class LocalModels {
  readonly #progress: Progress;
  readonly #threads: number;
  readonly #opened = new Map<string, Promise<Model>>();
  readonly #checkpoints = new Map<Model, Checkpoint>();
  #pool?: Promise<WorkerPool>;
  #closed = false;

  constructor(progress: Progress, threads: number = availableParallelism()) {
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
      throw new InputError(`threads: expected a whole number from 1 to ${MAX_THREADS}, got ${threads}`);
    }
    this.#progress = progress;
    this.#threads = threads;
  }

  async open(choice: ModelChoice, tasks: readonly Task[]): Promise<Model> {
    const key = JSON.stringify([choice.model, choice.revision, choice.precision]);
    const model = await remember(this.#opened, key, () => this.#gather(choice, tasks));
    requireTask(model.name, model.tasks, tasks);
    return model;
  }

  /** The model if its files are here, and otherwise a stand-in for which nothing is cached. */
  async identify(choice: ModelChoice, tasks: readonly Task[]): Promise<Model> {
    try {
      return await this.#gather(choice, tasks, { offline: true });
    } catch (error) {
      if (error instanceof NotDownloaded) return guessedFromName(choice.model, tasks);
      throw error;
    }
  }

  async call<T extends Task>(model: Model, task: T, request: Request<T>): Promise<Timed<Result<T>>> {
    const checkpoint = this.#checkpoints.get(model);
    if (!checkpoint || this.#closed) throw new Error(`Model ${model.name} is not open`);
    requireTask(model.name, model.tasks, [task]);
    this.#pool ??= this.#startPool();
    return (await (await this.#pool).run(checkpoint, { task, request })) as Timed<Result<T>>;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#pool)?.close();
  }

  async #gather(choice: ModelChoice, tasks: readonly Task[], access?: { offline: boolean }): Promise<Model> {
    const { model: name, revision = 'main', precision = DEFAULT_PRECISION } = choice;
    const source = isAbsolute(name) ? folderSource(name) : await hubSource(name, revision, this.#progress, access);
    const checkpoint = await gatherCheckpoint(name, source, precision, tasks);
    const runtime = installedRuntime();
    const identity = {
      ...(source.commit && { commit: source.commit }),
      files: checkpoint.hash,
      precision,
      runtime: `${runtime.package} ${runtime.version} ${process.arch}, engine ${ENGINE_VERSION}`,
    };
    const { config } = checkpoint;
    const model = { name, provider: 'local', tasks: tasksOf(config), chats: config.model_type === 'llama', identity };
    this.#checkpoints.set(model, checkpoint);
    return model;
  }

  async #startPool(): Promise<WorkerPool> {
    const runtime = installedRuntime();
    if (runtime.package === 'onnxruntime-web') {
      this.#progress.note(
        'onnxruntime-node is not installed, so models run on WebAssembly, several times slower. To get it: ' +
          `ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@${runtime.version}`,
      );
    }
    const { WorkerPool } = await import('./pool.ts');
    return new WorkerPool(this.#threads);
  }
}

function guessedFromName(name: string, wanted: readonly Task[]): Model {
  const extracts = wanted.includes('extract') && /bert|squad/i.test(name);
  return {
    name,
    provider: 'local',
    tasks: extracts ? ['extract'] : wanted.slice(0, 1),
    chats: /instruct|chat|llama/i.test(name),
    identity: { files: `${name}, not downloaded` },
  };
}
