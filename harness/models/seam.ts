import { once, remember } from '../core/collections.ts';
import { hashOf } from '../core/hash.ts';
import type { Model, ModelChoice, Request, Result, Task } from '../core/models.ts';
import type { Progress } from '../core/progress.ts';
import { type CallCache, openCallCache } from './cache.ts';
import { cacheFolder } from './folders.ts';
import { LocalModels } from './local/local-models.ts';
import type { Price } from './prices.ts';
import { Budget, type Spending } from './providers/budget.ts';
import { ServedModels } from './providers/served-models.ts';
import { essentialRequest } from './request.ts';
import type { Charge, Timed, TimedModels } from './timed.ts';
import type { Usage } from './usage.ts';

export { PRICES_DATE, type Price } from './prices.ts';
export type { Usage } from './usage.ts';

export interface SeamOptions extends Spending {
  progress: Progress;
  threads?: number;
}

/** Every model call passes here: first the cache, then equal calls in flight, and only then a model. */
export class ModelSeam implements TimedModels {
  readonly usage: Usage = { modelCalls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 };
  readonly #budget: Budget;
  readonly #local: LocalModels;
  readonly #served: ServedModels;
  readonly #inFlight = new Map<string, Promise<Timed<unknown>>>();
  readonly #modelKeys = new WeakMap<Model, string>();
  readonly #writes = new Set<Promise<unknown>>();
  #openedCache?: CallCache;
  readonly #cache = once(async () => {
    this.#openedCache = await openCallCache(cacheFolder());
    return this.#openedCache;
  });

  constructor({ progress, threads, ...spending }: SeamOptions) {
    this.#budget = new Budget(this.usage, spending);
    this.#local = new LocalModels(progress, threads);
    this.#served = new ServedModels(this.#budget, this.usage);
  }

  open(choice: ModelChoice, ...tasks: Task[]): Promise<Model> {
    return this.#hostOf(choice).open(choice, tasks);
  }

  /** The model for {@link peek}, with no key, download or paid API. Where those are needed, nothing is found cached. */
  identify(choice: ModelChoice, ...tasks: Task[]): Promise<Model> {
    return this.#hostOf(choice).identify(choice, tasks);
  }

  priceOf(model: Pick<Model, 'name' | 'provider'>): Price | undefined {
    return this.#budget.priceOf(model);
  }

  /** Looks in the cache only. Calls with equal keys are one call. */
  async peek<T extends Task>(model: Model, task: T, request: Request<T>): Promise<{ key: string; result?: Result<T> }> {
    const key = this.#keyOf(model, task, request);
    return { key, result: (await this.#cache()).get(key)?.result as Result<T> | undefined };
  }

  /** The same models for private calls: these are looked up in the cache, and leave nothing in it. */
  readonly private: TimedModels = {
    call: async (model, task, request) => {
      const { result } = await this.peek(model, task, request);
      if (result === undefined) return (await this.#compute(model, task, request)).result;
      this.usage.cachedCalls++;
      return result;
    },
  };

  async call<T extends Task>(
    model: Model,
    task: T,
    request: Request<T>,
    onCharge?: (charge: Charge) => void,
  ): Promise<Result<T>> {
    const key = this.#keyOf(model, task, request);
    const { result, microseconds } = await this.#recallOrCompute(key, model, task, request);
    onCharge?.({ key, microseconds });
    return result as Result<T>;
  }

  /** Drops the calls that have not started, and waits to cache the rest. */
  async close(): Promise<void> {
    this.#served.close();
    await this.#local.close();
    await Promise.all(this.#writes);
    await this.#openedCache?.close();
  }

  async #recallOrCompute<T extends Task>(
    key: string,
    model: Model,
    task: T,
    request: Request<T>,
  ): Promise<Timed<unknown>> {
    const cache = await this.#cache();
    const known = this.#inFlight.get(key) ?? cache.get(key);
    if (known !== undefined) {
      const value = await known;
      this.usage.cachedCalls++;
      return value;
    }
    const result = this.#compute(model, task, request);
    this.#inFlight.set(key, result);
    // The call stays in flight until it can be read back. A failure is not cached, and reaches the caller below.
    const write: Promise<unknown> = result
      .then((value) => cache.put(key, value))
      .catch(() => {})
      .finally(() => {
        this.#inFlight.delete(key);
        this.#writes.delete(write);
      });
    this.#writes.add(write);
    return result;
  }

  #compute<T extends Task>(model: Model, task: T, request: Request<T>): Promise<Timed<Result<T>>> {
    const host = this.#hostOf(model);
    // A served call counts once it is sent, which the spending cap may prevent.
    if (host === this.#local) this.usage.modelCalls++;
    return host.call(model, task, essentialRequest(model, task, request));
  }

  #hostOf({ provider = 'local' }: { provider?: string }): Pick<LocalModels, 'open' | 'identify' | 'call'> {
    return provider === 'local' ? this.#local : this.#served;
  }

  #keyOf<T extends Task>(model: Model, task: T, request: Request<T>): string {
    const modelKey = remember(this.#modelKeys, model, () => hashOf(model.identity));
    return hashOf(modelKey, task, essentialRequest(model, task, request));
  }
}
