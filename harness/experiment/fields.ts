import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { z } from 'zod';
import { isRecord } from '../core/collections.ts';
import { Chosen, type Component, type Fields, type Kind } from '../core/component.ts';
import { explainIssue, show, suggest } from '../core/explain.ts';
import type { Reader } from '../core/reader.ts';
import type { Registry } from '../core/registry.ts';
import { PLUGIN_FILE, PluginNeeded, withData } from './plugins.ts';

const REPOSITORY = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** Three families of model, as the authors' hosted panel is three vendors. The prompt limit leaves room for k = 10. */
const LOCAL_PANEL = [
  { use: 'local', model: 'google/flan-t5-base', maxPromptTokens: 2048 },
  { use: 'local', model: 'deepset/roberta-base-squad2' },
  { use: 'local', model: 'distilbert/distilbert-base-cased-distilled-squad' },
];

/** A single value stands for a list of one. */
export function listOf<Item>(list: z.ZodType<Item[]>): z.ZodType<Item[]> {
  return z.preprocess((value) => (value === null ? [] : Array.isArray(value) ? value : [value]), list);
}

/** Parses in the middle of a transform, and makes any fault that transform's own. */
export function parseWithin<Parsed>(schema: z.ZodType<Parsed>, written: unknown, context: z.RefinementCtx): Parsed {
  const parsed = schema.safeParse(written, { error: explainIssue });
  if (parsed.success) return parsed.data;
  context.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
  return z.NEVER;
}

/** Only one stage of a defense may set up the reading. */
export function readerClash(stages: readonly Chosen<unknown>[]): { position: number; message: string } | undefined {
  const [first, second] = stages.filter(({ component }) => component.picksReader);
  if (!first || !second) return undefined;
  const clash = `${second.label} would replace the reading that ${first.label} sets up`;
  return {
    position: stages.indexOf(second),
    message: `${clash}; expected one of them, with its own "reader" if it needs another`,
  };
}

export const label: z.ZodType<string> = z.string().trim().min(1);

/** Checks the values that depend on where the experiment is and on which components exist. */
export class ExperimentFields implements Fields {
  readonly #registry: Registry;
  readonly #resolve: (path: string) => string;
  readonly #panel?: Chosen<Reader>[];

  constructor(registry: Registry, resolve: (path: string) => string, panel?: Chosen<Reader>[]) {
    this.#panel = panel;
    this.#registry = registry;
    this.#resolve = (path) => resolve(path.replace(/^~(?=[/\\])/, homedir()));
  }

  /** What relative paths start from. */
  get folder(): string {
    return this.#resolve('./');
  }

  path(): z.ZodType<string> {
    return z.string().transform((written, context) => {
      const path = this.#resolve(written);
      if (!kindOf(path)) context.addIssue(`expected a file or folder, but there is none at ${path}`);
      return path;
    });
  }

  model(): z.ZodType<string> {
    return z.string().transform((written, context) => {
      const path = this.#resolve(written);
      if (kindOf(`${path}/config.json`) === 'file') return path;
      if (!REPOSITORY.test(written)) {
        context.addIssue(
          `expected a repository such as google/flan-t5-base or a model's folder, but ${path} has no config.json`,
        );
      }
      return written;
    });
  }

  reader(): z.ZodType<Chosen<Reader>> {
    return this.component('reader');
  }

  attack<Attack>(): z.ZodType<Chosen<Attack>> {
    return this.component('attack');
  }

  panel(): z.ZodType<Chosen<Reader>[]> {
    const members = z.array(this.reader()).min(1);
    const panel = z.preprocess((written) => (written === 'local' ? LOCAL_PANEL : written), members);
    return this.#panel ? panel.default(this.#panel) : panel.prefault('local');
  }

  /** A name or a plugin file, or `{ use: name, ...parameters }`. */
  component<Product>(kind: Kind, defaultName?: string): z.ZodType<Chosen<Product>> {
    return z.unknown().transform((written, context) => {
      const fail = (message: string, ...path: string[]): never => {
        context.addIssue({ code: 'custom', message, path });
        return z.NEVER;
      };
      if (written instanceof Chosen) return written;
      const components = this.#registry.ofKind(kind) as Component<Product>[];
      const names = components.map(({ name }) => name);
      const { use = defaultName, as, ...rest } = isRecord(written) ? written : { use: written };
      if (typeof use !== 'string') {
        const found = written === undefined || written === null ? 'it is missing' : `got ${show(written)}`;
        return fail(`expected a name or { use: name, ... }, but ${found}. The names are: ${names.join(', ')}`);
      }
      const component = PLUGIN_FILE.test(use)
        ? this.#plugin<Product>(kind, use)
        : (components.find(({ name }) => name === use) ?? unknownName(kind, use, names));
      if (typeof component === 'string') return fail(component, ...(isRecord(written) ? ['use'] : []));
      const named = label.optional().safeParse(as);
      if (!named.success) return fail(`expected a name, got ${show(as)}`, 'as');
      const paths: string[] = [];
      const schema = component.parameters(this.#bound(paths));
      if (!(schema instanceof z.ZodType)) return fail(`"parameters" has to give a schema, such as z.strictObject({})`);
      const parameters = parseWithin(strict(schema), rest, context);
      if (kind === 'retriever' && context.issues.length === 0 && !Number.isInteger(Object(parameters).k))
        return fail('a retriever needs a whole number "k" among its parameters');
      return new Chosen(withData(component, paths), parameters as object, named.data, Object.keys(rest));
    });
  }

  /** Methods that work apart from their object. The paths that they accept are added to `paths`. */
  #bound(paths: string[]): Fields {
    return {
      path: () => this.path().refine((path) => paths.push(path)),
      model: () => this.model(),
      reader: () => this.reader(),
      attack: () => this.attack(),
      panel: () => this.panel(),
    };
  }

  /** The file's component of that kind, or what is wrong. */
  #plugin<Product>(kind: Kind, written: string): Component<Product> | string {
    const file = this.#resolve(written);
    if (kindOf(file) !== 'file') return `expected a plugin file, but there is none at ${file}`;
    const exported = this.#registry.inFile(file);
    if (exported.length === 0) throw new PluginNeeded(file);
    const [only, ...others] = exported.filter((component) => component.kind === kind);
    if (only && others.length === 0) return only as Component<Product>;
    const found = exported.map((component) => `the ${component.kind} ${component.name}`).join(' and ');
    return `expected one ${kind}, but ${written} exports ${found}`;
  }
}

function unknownName(kind: Kind, use: string, names: readonly string[]): string {
  const hint = /[\\/]/.test(use) ? "a plugin's file needs its ending, such as .ts" : suggest(use, names);
  return `unknown ${kind} "${use}"; ${hint}`;
}

/** A plain z.object would drop a misspelled parameter, and its default would be measured instead. */
function strict(schema: z.ZodType): z.ZodType {
  return schema instanceof z.ZodObject && !schema.def.catchall ? schema.strict() : schema;
}

function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}
