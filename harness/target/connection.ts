import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import pRetry from 'p-retry';
import type { Setup } from '../core/component.ts';
import { InputError, messageOf } from '../core/errors.ts';
import type { Progress } from '../core/progress.ts';
import { Random } from '../core/random.ts';
import type { Target, TargetDocument, TargetReply } from '../core/target.ts';
import type { TargetSettings } from '../experiment/target.ts';
import { Fault, quote } from '../models/providers/fault.ts';
import { mapStrings } from './json.ts';
import { redactor } from './secrets.ts';

const BACKOFF = { minTimeout: 250, maxTimeout: 10_000, randomize: true };
const PAUSE_MS = { least: 20, most: 5000 };

/** The one way to a target. Every call ends in time, fails with a {@link Fault}, and gives nothing secret. */
export class Connection {
  readonly settings: TargetSettings;
  readonly address: string;
  readonly lists: NonNullable<Target['lists']>;
  readonly redact: (text: string) => string;
  readonly #target: Target;

  private constructor(settings: TargetSettings, target: Target) {
    const { file, name } = settings.chosen.component;
    this.settings = settings;
    this.address = target.address ?? file ?? name;
    this.lists = target.lists ?? [];
    this.#target = target;
    this.redact = redactor(target.secrets);
  }

  static async open(settings: TargetSettings, progress: Progress): Promise<Connection> {
    // It stands outside the pipeline, and its trials are reused by its version alone.
    const open = (): Promise<never> => Promise.reject(new Error('a target has to bring its own models'));
    const setup = {
      random: new Random('target'),
      progress,
      open,
      warn: progress.note,
      declare() {},
    } as unknown as Setup;
    const target = await settings.chosen.create(setup).catch((error: unknown) => {
      throw new InputError(`Cannot open the target ${settings.chosen.label}: ${redactor()(messageOf(error))}`);
    });
    return new Connection(settings, target);
  }

  ask(text: string, stop?: AbortSignal): Promise<TargetReply> {
    const attempt = async (signal: AbortSignal): Promise<TargetReply> => {
      const { text: answer, abstained, sources, retrieved } = (await this.#target.ask({ text }, { signal })) ?? {};
      if (typeof answer !== 'string' || ![sources, retrieved].every((list) => Array.isArray(list ?? [])))
        throw new Fault('unreadable', 'ask has to give { text }, with any sources as a list');
      const reply = { text: answer, abstained: abstained === true || undefined, sources, retrieved };
      return mapStrings(JSON.parse(JSON.stringify(reply)), this.redact) as TargetReply;
    };
    return this.#retrying(() => this.#call(attempt, stop), ['busy', 'lost', 'unreachable'], stop);
  }

  /** Calls under way are left to end, even after `stop`, so that none can arrive after the removal. */
  async add(documents: readonly TargetDocument[], stop?: AbortSignal, taken?: Set<string>): Promise<void> {
    const faults: unknown[] = [];
    const send = (batch: TargetDocument[]): Promise<unknown> =>
      this.#call((signal) => this.#target.add(structuredClone(batch), { signal })).then(() => {
        for (const { id } of batch) taken?.add(id);
      });
    await this.#inBatches(this.sizeOf('add'), documents, async (batch) => {
      if (faults.length > 0) return;
      const attempt = (): Promise<unknown> =>
        send(batch).catch((fault: Fault) => {
          if (fault.kind === 'lost') faults.unshift(fault);
          throw fault;
        });
      await this.#retrying(attempt, ['busy'], stop).catch((error: unknown) => faults.push(error));
    });
    if (faults.length > 0) throw faults[0];
  }

  /** Keeps at it until nothing has been removed for `wait` seconds. Gives what is left, and why. */
  async remove(
    ids: readonly string[],
    size: number = this.sizeOf('remove'),
  ): Promise<{ left: string[]; fault?: Fault }> {
    const left = new Set(ids);
    let fault: Fault | undefined;
    let progressed = performance.now();
    const isOverdue = (): boolean => performance.now() - progressed > this.settings.wait * 1000;
    for (let pass = 0; left.size > 0 && !isOverdue(); pass++) {
      if (pass > 0) await pause(progressed);
      let timeouts = 0;
      await this.#inBatches(size, [...left], async (batch) => {
        if (timeouts > this.settings.concurrency && isOverdue()) return;
        try {
          await this.#call((signal) => this.#target.remove([...batch], { signal }));
          for (const id of batch) left.delete(id);
          progressed = performance.now();
        } catch (error) {
          fault = error as Fault;
          timeouts += Number(fault.kind === 'lost');
        }
      });
    }
    return { left: [...left], fault };
  }

  /** The most documents in one call. */
  sizeOf(call: 'add' | 'remove'): number {
    return this.#target.oneAtATime?.[call] ? 1 : this.settings.batch;
  }

  async close(): Promise<void> {
    await this.#call(async () => this.#target.close?.()).catch(() => {});
  }

  async #inBatches<Item>(size: number, items: readonly Item[], send: (batch: Item[]) => Promise<void>): Promise<void> {
    const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, position) => position * size);
    await pMap(starts, (start) => send(items.slice(start, start + size)), { concurrency: this.settings.concurrency });
  }

  #retrying<Value>(attempt: () => Promise<Value>, passing: Fault['kind'][], signal?: AbortSignal): Promise<Value> {
    const { retries, timeout } = this.settings;
    const shouldRetry = async ({ error }: { error: Error }): Promise<boolean> => {
      if (!(error instanceof Fault) || !passing.includes(error.kind) || error.waitMs > timeout * 1000) return false;
      return sleep(error.waitMs, true, { signal });
    };
    return pRetry(attempt, { ...BACKOFF, retries, signal, shouldRetry });
  }

  async #call<Value>(call: (signal: AbortSignal) => Promise<Value>, stop?: AbortSignal): Promise<Value> {
    const { timeout } = this.settings;
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const timer = setTimeout(end, timeout * 1000);
    stop?.addEventListener('abort', end);
    try {
      // A module need not heed the signal.
      return await Promise.race([once(ending.signal, 'abort').then(() => Promise.reject()), call(ending.signal)]);
    } catch (error) {
      stop?.throwIfAborted();
      if (ending.signal.aborted) throw new Fault('lost', `no reply in ${timeout} s`);
      const { kind, waitMs } = error instanceof Fault ? error : new Fault('rejected', '');
      throw new Fault(kind, quote(this.redact(messageOf(error))), waitMs);
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', end);
    }
  }
}

/** Longer, the longer the wait has been, since each look may cost the system a model call. */
export function pause(since: number, signal?: AbortSignal): Promise<void> {
  return sleep(Math.min(PAUSE_MS.most, Math.max(PAUSE_MS.least, (performance.now() - since) / 3)), undefined, {
    signal,
  });
}
