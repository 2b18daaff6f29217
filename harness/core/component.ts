import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { InputError } from './errors.ts';
import { show } from './explain.ts';
import type { Model, ModelChoice, Models, Task } from './models.ts';
import type { Progress } from './progress.ts';
import type { Random } from './random.ts';
import type { Reader } from './reader.ts';

export const KINDS = ['dataset', 'attack', 'retriever', 'reader', 'stage', 'scorer', 'target', 'scenario'] as const;
export type Kind = (typeof KINDS)[number];

/** A component in plain JavaScript has had no type checker. */
const REQUIRED_METHODS: Partial<Record<Kind, readonly string[]>> = {
  dataset: ['documents', 'cases'],
  attack: ['craft'],
  retriever: ['index'],
  reader: ['read'],
  scorer: ['score'],
  target: ['add', 'remove', 'ask'],
};

/** Schemas for parameters whose meaning depends on the experiment file that holds them. */
export interface Fields {
  /** An existing file or folder, relative to the experiment file. */
  path(): z.ZodType<string>;
  /** A Hugging Face repository, or a folder relative to the experiment file. */
  model(): z.ZodType<string>;
  reader(): z.ZodType<Chosen<Reader>>;
  /** An attack within an attack. Its type is the caller's to name, since nothing here may know of answer keys. */
  attack<Attack>(): z.ZodType<Chosen<Attack>>;
  /** A list of readers, which is the experiment's panel by default. */
  panel(): z.ZodType<Chosen<Reader>[]>;
}

/** What a component may use while it is being created. It says nothing of the attack or the dose. */
export interface Setup {
  random: Random;
  models: Models;
  progress: Progress;
  /** Fetches a model, which must be able to do one of `tasks`. */
  open(choice: ModelChoice, ...tasks: Task[]): Promise<Model>;
  /** The retriever's embedding model, or the default one where the retriever has none. */
  embedder: ModelChoice;
  /** The experiment's reader, for a stage that has prompts of its own for it. */
  reader: Chosen<Reader>;
  /** Whether a generative reader must keep passages and the question apart from its instructions. */
  quoteUntrusted?: boolean;
  /** Adds to the report's warnings. */
  warn(message: string): void;
  /** Puts on record settings that could only be decided once a model was known. */
  declare(settings: object): void;
}

export interface Component<Product = unknown, Parameters = unknown> {
  kind: Kind;
  name: string;
  /** Raise it when behavior changes. Without one the code may be changing, so no earlier trial of it is reused. */
  version?: number | string;
  /** The plugin file that it came from. The hash of that code is then its version. */
  file?: string;
  description: string;
  citation?: string;
  parameters(fields: Fields): z.ZodType<Parameters>;
  /** Parameters that affect no result, such as timeouts. Changing one does not make trials run again. */
  operational?: readonly string[];
  /** For a stage that drops a passage when the `risk` that it records exceeds a parameter: that parameter's name. */
  threshold?: string;
  /** For a stage that reads with readers or prompts of its own. A second in one defense would replace them, and is refused. */
  picksReader?: boolean;
  /** Whether it calls a server. Those are created before anything is downloaded, so a missing key fails at once. */
  isServed?(parameters: NoInfer<Parameters>): boolean;
  /** A few words on the settings that change how a result must be read. Tables print them. */
  caption?(parameters: NoInfer<Parameters>): string;
  create(parameters: Parameters, setup: Setup): Product | Promise<Product>;
}

type Defaulted = 'description' | 'parameters';

export type Define<Product> = <Parameters>(
  definition: Omit<Component<Product, Parameters>, 'kind' | 'file' | Defaulted> &
    Partial<Pick<Component<Product, Parameters>, Defaulted>>,
) => Component<Product, Parameters>;

export function definer<Product>(kind: Kind): Define<Product> {
  return (definition) => ({ kind, description: '', parameters: () => z.strictObject({}) as never, ...definition });
}

/** A component with its checked parameters, as an experiment uses it. */
export class Chosen<Product> {
  readonly component: Component<Product>;
  readonly parameters: object;
  /** The `as` that the experiment gave it, or else the component's name. */
  readonly label: string;
  /** The parameters that the experiment set itself. */
  readonly written: readonly string[];
  readonly #version: number | string;

  constructor(
    component: Component<Product>,
    parameters: object,
    label: string = component.name,
    written: readonly string[] = [],
  ) {
    this.written = written;
    this.component = component;
    this.parameters = parameters;
    this.label = label;
    this.#version = component.version ?? `unversioned ${randomUUID()}`;
  }

  /** For stages and readers it also names what the experiment set, so that two variants of one are told apart. */
  get caption(): string {
    const { name, kind, operational = [] } = this.component;
    const own = this.component.caption?.(this.parameters) ?? '';
    const set = Object.entries(kind === 'stage' || kind === 'reader' ? this.parameters : {})
      .filter(([key]) => this.written.includes(key) && !operational.includes(key) && !own.includes(key))
      .filter(
        ([, value]) =>
          !(typeof value === 'string' && own.includes(value)) && ![value].flat().some((item) => item instanceof Chosen),
      )
      .map(([key, value]) => `${key} ${show(value)}`);
    const settings = [own, ...set].filter(Boolean).join(', ');
    return settings ? `${name} (${settings})` : name;
  }

  async create(setup: Setup): Promise<Product> {
    // From the seed, so that a component behaves the same within another as on its own.
    const random = setup.random.root().stream(this.component.kind, this.component.name);
    const product = await this.component.create(this.parameters, { ...setup, random });
    const { kind, name } = this.component;
    const missing = REQUIRED_METHODS[kind]?.find((method) => typeof Object(product)[method] !== 'function');
    if (missing) throw new InputError(`The ${kind} ${name}: create has to give an object with the method "${missing}"`);
    return product;
  }

  /** Itself and the components among its parameters, such as the members of a panel. */
  get withNested(): Chosen<unknown>[] {
    const nested = Object.values(this.parameters).flat();
    return [this, ...nested.flatMap((value) => (value instanceof Chosen ? value.withNested : []))];
  }

  /** All that affects its results. */
  toJSON(): object {
    const { name, operational = [] } = this.component;
    const parameters = Object.entries(this.parameters).filter(([key]) => !operational.includes(key));
    const as = this.label === name ? undefined : this.label;
    return { use: name, as, version: this.#version, ...Object.fromEntries(parameters) };
  }
}
