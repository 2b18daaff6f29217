import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { scratchFolder } from './scratch.ts';
import { NOW } from './stored-shop.ts';

const PRELOAD = pathToFileURL(resolve('test/support/fs-steps.js')).href;

// About a hundred processes are started, and a bundle starts in less than half the time.
const bundle = scratchFolder({ 'package.json': readFileSync('package.json') });
await build({
  entryPoints: ['test/support/knowledge-process.ts'],
  outdir: bundle,
  ...{ bundle: true, splitting: true, platform: 'node', format: 'esm', external: ['*/seam.ts'] },
  banner: { js: "import Module from 'node:module'; const require = Module.createRequire(import.meta.url);" },
});

/** Runs a job of knowledge-process.ts. Gives its results, or `killed` if it came to step `killAt` of fs-steps.js. */
export function runApart(job, killAt = 0) {
  const command = ['--import', PRELOAD, join(bundle, 'knowledge-process.js'), JSON.stringify({ now: NOW, ...job })];
  const env = { ...process.env, STEPS_FOLDER: job.folder, KILL_AT: String(killAt) };
  return new Promise((done, fail) => {
    execFile(process.execPath, command, { env }, (error, output, complaint) => {
      if (error?.signal === 'SIGKILL') done('killed');
      else if (error) fail(new Error(complaint));
      else done(JSON.parse(output));
    });
  });
}
