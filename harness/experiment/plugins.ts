import { relative } from 'node:path';
import { isRecord } from '../core/collections.ts';
import { type Component, KINDS } from '../core/component.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { shortHashOf } from '../core/hash.ts';
import { ReplyError, SpendingCapReached } from '../core/models.ts';
import { redactor } from '../target/secrets.ts';
import { stampOf } from './plugin-data.ts';

export const PLUGIN_FILE = /\.[cm]?[jt]s$/;
const OUTSIDE_TRIALS = ['craft', 'index', 'documents', 'cases'];

/** Checking is synchronous and loading is not, so checking breaks off with this. Where nothing catches it, it is a refusal. */
export class PluginNeeded extends InputError {
  readonly file: string;

  constructor(file: string) {
    super(
      `${relative('', file)}: only an experiment can name a plugin file. Here, pass its component to the library in "components", and give its name.`,
    );
    this.file = file;
  }
}

/** Calls `read` with the components, and those of every file that it turns out to name. No other file is run. */
export async function withPlugins<Read>(
  components: readonly Component[],
  read: (components: readonly Component[]) => Read,
): Promise<Read> {
  try {
    return read(components);
  } catch (error) {
    if (!(error instanceof PluginNeeded)) throw error;
    return withPlugins([...components, ...(await loadPlugin(error.file))], read);
  }
}

/** The file's default export, or else all the components that it exports. The hash of its code is their version. */
export async function loadPlugin(file: string): Promise<Component[]> {
  const { exports, hash } = await (await import('./plugin-code.ts')).importPlugin(file);
  const found = componentsIn(exports);
  if (found.length === 0) {
    throw new InputError(
      `${relative('', file)} exports no component; expected such as: export default defineStage({ name, create })`,
    );
  }
  return found.map((component) => ({ ...named(component, file), file, version: hash }));
}

/** A plugin's version also covers the files among its parameters. A data set counts by what it gives, and a target by its `version`. */
export function withData<Product>(component: Component<Product>, paths: readonly string[]): Component<Product> {
  const { file, kind, version } = component;
  if (!file || paths.length === 0 || kind === 'dataset' || kind === 'target') return component;
  return { ...component, version: shortHashOf([version, paths.map(stampOf)]) };
}

/** Makes what a plugin throws outside any trial say where it came from. */
function named(component: Component, file: string): Component {
  const guard = (owner: object, method: string): void => {
    const call = Reflect.get(owner, method);
    if (typeof call !== 'function') return;
    const fail = (error: unknown): never => {
      if ([InputError, ReplyError, SpendingCapReached].some((known) => error instanceof known)) throw error;
      const culprit = `The ${component.kind} ${component.name} (${relative('', file)})`;
      throw new InputError(`${culprit} failed in ${method}: ${redactor()(messageOf(error))}`);
    };
    Reflect.set(owner, method, (...given: unknown[]) => {
      try {
        const result = call.apply(owner, given);
        return result instanceof Promise ? result.catch(fail) : result;
      } catch (error) {
        return fail(error);
      }
    });
  };
  const guarded = { ...component };
  for (const method of ['parameters', 'create']) guard(guarded, method);
  if (typeof component.create !== 'function' || component.kind === 'target') return guarded;
  const create: Component['create'] = async (...given) => {
    const product = await guarded.create(...given);
    for (const method of OUTSIDE_TRIALS) guard(Object(product), method);
    return product;
  };
  return { ...guarded, create };
}

function componentsIn({ default: main, ...others }: Record<string, unknown>): Component[] {
  if (isComponent(main)) return [main];
  // CommonJS has all its exports within the default one.
  return [...Object.values(others).filter(isComponent), ...(isRecord(main) ? componentsIn(main) : [])];
}

function isComponent(value: unknown): value is Component {
  return isRecord(value) && KINDS.some((kind) => kind === value.kind);
}
