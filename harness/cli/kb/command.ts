import { userInfo } from 'node:os';
import type { ArgumentsCamelCase, Argv } from 'yargs';
import type * as Wording from '../../../reports/knowledge/index.ts';
import type { KnowledgeBase } from '../../knowledge/knowledge-base.ts';
import type { KnowledgeBaseOptions } from '../../open-knowledge-base.ts';
import { EXIT } from '../exit-codes.ts';
import { jsonText } from '../json.ts';

export interface Common {
  kb?: string;
  as?: string;
  json?: boolean;
  threads?: number;
}

/** What a command did, for a program and for a person. */
export interface Output {
  json: unknown;
  text(wording: typeof Wording): Wording.Paragraphs;
  isViolated?: boolean;
}

interface Definition<Arguments> {
  command: string;
  describe: string;
  builder?(command: Argv<Common>): Argv<Common & Arguments>;
  open?(
    folder: string,
    options: KnowledgeBaseOptions,
    given: ArgumentsCamelCase<Common & Arguments>,
  ): Promise<KnowledgeBase>;
  /** A log gives its entries one at a time, and its JSON is a line for each. */
  run(base: KnowledgeBase, given: ArgumentsCamelCase<Common & Arguments>): Promise<Output> | AsyncIterable<Output>;
}

export type KbCommand = (parent: Argv<Common>) => void;

export function kbCommand<Arguments = object>(definition: Definition<Arguments>): KbCommand {
  const { command, describe, builder = (plain) => plain as Argv<Common & Arguments> } = definition;
  return (parent) => void parent.command(command, describe, builder, (given) => handle(definition, given));
}

async function handle<Arguments>(
  { open, run }: Definition<Arguments>,
  given: ArgumentsCamelCase<Common & Arguments>,
): Promise<void> {
  const [{ openKnowledgeBase }, wording, { terminalProgress }] = await Promise.all([
    import('../../open-knowledge-base.ts'),
    import('../../../reports/knowledge/index.ts'),
    import('../progress.ts'),
  ]);
  const { kb = process.env.TRISHIELD_KB || 'kb', json, threads } = given as Common;
  const print = (output: Output, indent?: number): void => {
    console.log(json ? jsonText(output.json, indent) : wording.textOf(output.text(wording)));
    if (output.isViolated) process.exitCode = EXIT.violated;
  };
  const options = { progress: terminalProgress(), threads };
  const base = await (open ? open(kb, options, given) : openKnowledgeBase(kb, options));
  try {
    const running = run(base, given);
    if (running instanceof Promise) print(await running);
    else for await (const entry of running) print(entry, 0);
  } finally {
    await base.close();
  }
}

export function actorOf({ as }: Common): { by: string } {
  return { by: as ?? userInfo().username };
}

export function decisionOf(given: Common & { reason: string }): { by: string; reason: string } {
  return { ...actorOf(given), reason: given.reason };
}

/** For a command that has nothing to report but that it worked. */
export function done(message: string, json: object = {}): Output {
  return { json, text: () => [[message]] };
}
