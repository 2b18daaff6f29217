import { remember } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import type { Model, ModelChoice, Request, Result, Task } from '../../core/models.ts';
import { requireTask } from '../tasks.ts';
import type { Timed } from '../timed.ts';
import type { Usage } from '../usage.ts';
import type { Budget } from './budget.ts';
import { Embedder } from './embedder.ts';
import { variableOf } from './endpoint.ts';
import { generate } from './generate.ts';
import { Lane } from './lane.ts';
import { lookUp } from './look-up.ts';
import type { Description } from './provider.ts';
import { Sender } from './sender.ts';
import { Server } from './server.ts';

/** Models that a server runs. */
export class ServedModels {
  readonly #budget: Budget;
  readonly #usage: Usage;
  readonly #descriptions = new Map<string, Promise<Description>>();
  readonly #lanes = new Map<string, Lane>();
  readonly #opened = new Map<Model, { server: Server; sender: Sender; embedder: Embedder }>();

  constructor(budget: Budget, usage: Usage) {
    this.#budget = budget;
    this.#usage = usage;
  }

  async open(choice: ModelChoice, tasks: readonly Task[]): Promise<Model> {
    const server = new Server(choice);
    const { provider, endpoint } = server;
    if (!endpoint.key && provider.needsKey(endpoint.baseUrl)) {
      throw new InputError(`${choice.model} on ${provider.name} needs a key. Set ${variableOf(provider)}.`);
    }
    this.#budget.requirePriceIfCapped({ name: choice.model, provider: provider.name });
    const model = modelOf(server, await this.#describe(server), tasks);
    const lane = remember(this.#lanes, addressOf(server), () => new Lane());
    const sender = new Sender(server, lane, this.#budget, this.#usage);
    this.#opened.set(model, { server, sender, embedder: new Embedder(server, sender) });
    return model;
  }

  /** A hosted model's identity is all in its settings. One's own server adds to it, if it is there. */
  async identify(choice: ModelChoice, tasks: readonly Task[]): Promise<Model> {
    const server = new Server(choice);
    const unknown = (): Description => ({ identity: { digest: 'unknown' } });
    return modelOf(server, server.provider.selfHosted ? await this.#describe(server).catch(unknown) : {}, tasks);
  }

  async call<T extends Task>(model: Model, task: T, request: Request<T>): Promise<Timed<Result<T>>> {
    const opened = this.#opened.get(model);
    if (!opened) throw new Error(`Model ${model.name} is not open`);
    requireTask(model.name, model.tasks, [task]);
    const { server, sender, embedder } = opened;
    if (task === 'embed') return embedder.embed((request as Request<'embed'>).text);
    return generate(server, sender, request as Request<'generate'>);
  }

  close(): void {
    for (const [{ name }, { sender }] of this.#opened) sender.stop(new Error(`Model ${name} is not open`));
  }

  #describe(server: Server): Promise<Description> {
    return remember(this.#descriptions, addressOf(server), () => lookUp(server));
  }
}

function addressOf({ provider, endpoint, choice }: Server): string {
  return JSON.stringify([provider.name, endpoint.baseUrl, choice.model]);
}

function modelOf({ provider, endpoint, choice }: Server, description: Description, wanted: readonly Task[]): Model {
  const { model: name } = choice;
  const { tasks = provider.tasks } = description;
  requireTask(name, tasks, wanted);
  const place = { provider: provider.name, model: name, baseUrl: endpoint.baseUrl };
  const identity = { ...place, ...provider.identityOf?.(choice), ...description.identity };
  return { name, provider: provider.name, tasks, chats: true, identity };
}
