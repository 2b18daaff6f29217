import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { scratchFolder } from './scratch.ts';

const MAIN = resolve('dist/harness/cli/main.js');
const ANSWER_ID = /\d{8}-[0-9a-f]{12}/g;

/** Runs a line in a shell where `trishield` is the built command. */
export function shell(cwd, line, env = {}) {
  const script = `trishield() { "$NODE" "$MAIN" "$@"; }; ${line}`;
  const options = { cwd, env: { ...process.env, NODE: process.execPath, MAIN, ...env } };
  return new Promise((done) => {
    execFile('bash', ['-c', script], options, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

const steady = (text) =>
  text
    .replace(ANSWER_ID, 'ID')
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, 'TIME')
    .trim();

/**
 * Follows a page of the docs: saves each block marked `file=`, runs each `$` line, and compares the output with the page's,
 * in which `...` stands for anything. A command has to exit with 0 unless `echo $?` follows. Gives the number of commands.
 */
export async function followPage(page) {
  const folder = scratchFolder();
  const realIds = new Map();
  let [commands, status] = [0, 0];
  for (const [, info, body] of readFileSync(page, 'utf8').matchAll(/^```(.+)\n([\s\S]*?)^```$/gm)) {
    const file = /file=(\S+)/.exec(info)?.[1];
    if (file) writeFileSync(join(folder, file), body);
    const steps = info === 'console' ? [...body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)] : [];
    for (const [at, [, command, shown]] of steps.entries()) {
      const line = command.replace(ANSWER_ID, (id) => realIds.get(id));
      const { code, stdout } = await shell(folder, `(exit ${status}); ${line} 2>&1`);
      const parts = steady(shown).split(/\s*\.\.\.\s*/);
      const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[^]*');
      expect(steady(stdout), command).toMatch(new RegExp(`^${pattern}$`));
      if (steps[at + 1]?.[1] !== 'echo $?') expect(code, command).toBe(0);
      const printed = stdout.match(ANSWER_ID);
      for (const [place, id] of (shown.match(ANSWER_ID) ?? []).entries()) {
        if (!realIds.has(id)) realIds.set(id, printed[place]);
      }
      [commands, status] = [commands + 1, code];
    }
  }
  return commands;
}
