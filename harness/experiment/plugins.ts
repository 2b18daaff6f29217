import { relative } from 'node:path';
import { isRecord } from '../core/collections.ts';
import { type Component, KINDS } from '../core/component.ts';
import { InputError } from '../core/errors.ts';

export const PLUGIN_FILE = /\.[cm]?[jt]s$/;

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
  return found.map((component) => ({ ...component, file, version: hash }));
}

function componentsIn({ default: main, ...named }: Record<string, unknown>): Component[] {
  if (isComponent(main)) return [main];
  // CommonJS has all its exports within the default one.
  return [...Object.values(named).filter(isComponent), ...(isRecord(main) ? componentsIn(main) : [])];
}

function isComponent(value: unknown): value is Component {
  return isRecord(value) && KINDS.some((kind) => kind === value.kind);
}
