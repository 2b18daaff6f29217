import { isBuiltin } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Loader, type Message, type Plugin } from 'esbuild';
import { InputError, messageOf } from '../core/errors.ts';
import { shortHashOf } from '../core/hash.ts';
import { PACKAGE } from '../core/package.ts';
import { readText } from '../core/reading.ts';
import { redactor } from '../target/secrets.ts';
import { INSTALLED, SCRIPT, stampWithNamed } from './plugin-data.ts';

export interface PluginCode {
  exports: Record<string, unknown>;
  /** Of the file and of every local file that it imports or names. */
  hash: string;
}

const LIBRARY = join(PACKAGE.folder, 'dist/harness/index.js');
const quoted = JSON.stringify;

/** Runs a file and its local imports as one bundle, so that the code that is hashed is the code that runs. */
export async function importPlugin(file: string): Promise<PluginCode> {
  const sources = new Map<string, string>();
  const { outputFiles } = await build({
    entryPoints: [file],
    absWorkingDir: dirname(file),
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    target: `node${process.versions.node}`,
    // None of those that only bundlers know, since Node loads the packages.
    conditions: [],
    keepNames: true,
    logLevel: 'silent',
    define: { 'import.meta': '__meta', __dirname: '__meta.dirname', __filename: '__meta.filename' },
    banner: { js: `const require = (await import('node:module')).createRequire(${quoted(file)});` },
    plugins: [installedStayOutside(), localFiles(sources)],
  }).catch((error: BuildFailure) => {
    throw new InputError(error.errors?.map((fault) => placed(fault, file)).join('\n') ?? messageOf(error));
  });
  const hash = shortHashOf([...sources].map(([path, stamp]) => [relative(file, path), stamp]).sort());
  // With the hash, since Node would not run the same text again after its data changed.
  const code = `${outputFiles[0]?.text}\n// ${hash}\n//# sourceURL=${pathToFileURL(file)}.bundle`;
  const exports = await import(`data:text/javascript,${encodeURIComponent(code)}`).catch((error: unknown) => {
    throw new InputError(`${relative('', file)} failed as it was loaded: ${redactor()(messageOf(error))}`);
  });
  return { exports, hash };
}

/** `trishield` is the copy that is running, so that a plugin works wherever it lies. */
function installedStayOutside(): Plugin {
  return {
    name: 'installed',
    setup({ onResolve, resolve }) {
      onResolve({ filter: /^[^.]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
        if (pluginData || kind === 'entry-point' || isBuiltin(path)) return undefined;
        const found =
          path === 'trishield' ? LIBRARY : (await resolve(path, { kind, resolveDir, importer, pluginData: true })).path;
        if (found !== LIBRARY && !INSTALLED.test(found)) return undefined;
        return { path: kind === 'require-call' ? found : pathToFileURL(found).href, external: true };
      });
    },
  };
}

/** Hashes each file as it is read, and tells it where it lies, which a bundle would forget. */
function localFiles(sources: Map<string, string>): Plugin {
  return {
    name: 'local',
    setup({ onLoad }) {
      onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        stampWithNamed(path, sources);
        const loader = SCRIPT.exec(path)?.[1] as Loader | undefined;
        if (!loader) return undefined;
        const meta = quoted({ url: pathToFileURL(path).href, dirname: dirname(path), filename: path });
        return { loader, contents: `const __meta = ${meta};${(await readText(path)).replace(/^#!.*/, '')}` };
      });
    },
  };
}

function placed({ location, text, detail }: Message, file: string): string {
  if (detail instanceof InputError) return detail.message;
  return `${location ? `${relative('', join(dirname(file), location.file))}:${location.line}` : relative('', file)}: ${text}`;
}
