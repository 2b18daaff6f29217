import { setMaxListeners } from 'node:events';
import pRetry from 'p-retry';
import { InputError } from '../../core/errors.ts';
import type { Policy } from '../../core/models.ts';
import { type Timed, timed } from '../timed.ts';
import type { Usage } from '../usage.ts';
import type { Bill, Budget } from './budget.ts';
import { Fault } from './fault.ts';
import type { Lane } from './lane.ts';
import { policyOf } from './policy.ts';
import type { Billed, Client, Tokens } from './provider.ts';
import type { Server } from './server.ts';

const BACKOFF = { minTimeout: 500, maxTimeout: 30_000, randomize: true };
/** Beyond this a run would seem to hang. The call fails instead, and resuming retries it. */
const LONGEST_WAIT_MS = 120_000;

/** One HTTP request, with any retries. */
export interface Errand<Reply> {
  use(client: Client): Promise<Reply>;
  atMost: Tokens;
  /** How many model calls it carries. */
  calls: number;
}

/** The one policy for every provider: limits, the spending cap, timeouts and retries. */
export class Sender {
  readonly #server: Server;
  readonly #policy: Policy;
  readonly #lane: Lane;
  readonly #budget: Budget;
  readonly #usage: Usage;
  readonly #stopped = new AbortController();

  constructor(server: Server, lane: Lane, budget: Budget, usage: Usage) {
    this.#server = server;
    this.#policy = policyOf(server.choice);
    this.#lane = lane;
    this.#budget = budget;
    this.#usage = usage;
    lane.tighten(this.#policy);
    setMaxListeners(0, this.#stopped.signal);
  }

  /**
   * A call keeps its place while it waits to retry, so a struggling server gets fewer requests.
   * Its time is that of the attempt that succeeded.
   */
  send<Reply extends Billed>(errand: Errand<Reply>): Promise<Timed<Reply>> {
    return this.#lane.queue.add(() => this.#withRetries(errand));
  }

  /** Requests under way run to their end. The rest fail with `reason`, unsent. */
  stop(reason: Error): void {
    this.#stopped.abort(reason);
  }

  async #withRetries<Reply extends Billed>(errand: Errand<Reply>): Promise<Timed<Reply>> {
    const { signal } = this.#stopped;
    let reply: Timed<Reply> | undefined;
    const attempt = async (number: number): Promise<Timed<Reply>> => {
      reply = await this.#attempt(errand, number);
      return reply;
    };
    try {
      const { retries } = this.#policy;
      return await pRetry(attempt, { ...BACKOFF, retries, signal, shouldRetry: ({ error }) => mayPass(error) });
    } catch (error) {
      // p-retry drops a result that arrives after the stop, but this one is paid for.
      if (reply) return reply;
      signal.throwIfAborted();
      const explained = error instanceof Fault ? this.#server.explain(error) : error;
      if (explained instanceof InputError) this.stop(explained);
      throw explained;
    }
  }

  async #attempt<Reply extends Billed>({ use, atMost, calls }: Errand<Reply>, number: number): Promise<Timed<Reply>> {
    const server = this.#server;
    const settle = await this.#budget.reserve({ name: server.choice.model, provider: server.provider.name }, atMost);
    let bill: Bill = 'nothing';
    try {
      await this.#lane.takeTurn(this.#stopped.signal);
      if (number === 1) this.#usage.modelCalls += calls;
      const reply = await server.attempt((client) => timed(() => use(client)), this.#policy.timeout);
      bill = reply.result.tokens ?? 'unreported';
      return reply;
    } catch (error) {
      if (error instanceof Fault && ['lost', 'unreadable'].includes(error.kind)) bill = 'lost';
      if (mayPass(error)) this.#lane.pause(error.waitMs);
      throw error;
    } finally {
      settle(bill);
    }
  }
}

function mayPass(error: unknown): error is Fault {
  const transient = error instanceof Fault && ['busy', 'lost', 'unreachable'].includes(error.kind);
  return transient && error.waitMs <= LONGEST_WAIT_MS;
}
