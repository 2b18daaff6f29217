import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { gateJunit } from '../../reports/gate/junit.ts';
import { gateMarkdown, gateText, verdictLine } from '../../reports/gate/verdicts.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { type GateResult, gateRun } from '../gate/gate.ts';
import { readManifest } from '../record/run-folder.ts';
import { EXIT } from './exit-codes.ts';
import type { GateArguments } from './gate-arguments.ts';
import { colored } from './output.ts';

const ENDINGS = {
  passed: { color: 'green', code: EXIT.done },
  violated: { color: 'red', code: EXIT.violated },
  inconclusive: { color: 'yellow', code: EXIT.incomplete },
} as const;

/** Before anything can fail, so that an earlier pass never stands in for this gate's result. */
export async function beginJunit({ junit }: GateArguments): Promise<void> {
  if (junit) await write(junit, gateJunit(), writeFile);
}

/** Null where neither the experiment nor the options ask for a gate. */
export async function gateAfterRun(
  folder: string,
  { baseline, junit, summary, isScenario }: GateArguments & { isScenario: boolean },
): Promise<GateResult | null> {
  const isAskedFor = [baseline, junit, summary].some((option) => option !== undefined);
  if (!isAskedFor && (isScenario || !(await readManifest(folder)).gate)) return null;
  return gateRun(folder, { baseline });
}

/** Writes the files that were asked for, prints the checks unless JSON is to be printed, and sets the exit code. */
export async function announceGate(result: GateResult, given: GateArguments): Promise<void> {
  const { json, junit, summary = process.env.GITHUB_STEP_SUMMARY } = given;
  const { color, code } = ENDINGS[result.verdict];
  if (!json) console.log(`\n${gateText(result)}\n\n${colored(color, verdictLine(result))}`);
  if (junit) await write(junit, gateJunit(result), writeFile);
  if (summary) await write(summary, `\n${gateMarkdown(result)}`, appendFile);
  process.exitCode = code;
}

async function write(path: string, text: string, put: (path: string, text: string) => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await put(path, text);
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  }
}
