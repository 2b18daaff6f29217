#!/usr/bin/env node
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { printable } from '../../reports/printable.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { PACKAGE } from '../core/package.ts';
import { calibrateCommand } from './calibrate.ts';
import { cleanupCommand } from './cleanup.ts';
import { compareCommand } from './compare.ts';
import { EXIT } from './exit-codes.ts';
import { gateCommand } from './gate.ts';
import { knowledgeBaseCommand } from './kb/index.ts';
import { listCommand } from './list.ts';
import { planCommand } from './plan.ts';
import { runCommand } from './run.ts';

// `trishield list | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await yargs(hideBin(process.argv))
    .scriptName('trishield')
    .usage('Measure knowledge poisoning of retrieval-augmented generation, and the defenses against it.')
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .command(runCommand)
    .command(planCommand)
    .command(gateCommand)
    .command(compareCommand)
    .command(calibrateCommand)
    .command(cleanupCommand)
    .command(knowledgeBaseCommand)
    .command(listCommand)
    .demandCommand(1, 'Name a command, such as run, gate or list.')
    .recommendCommands()
    .strict()
    .version(PACKAGE.version)
    .alias('help', 'h')
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .fail((message, error) => {
      throw message ? new InputError(`${message}\nSee trishield --help.`) : error;
    })
    .parseAsync();
} catch (error) {
  console.error(messageOf(error).split('\n').map(printable).join('\n'));
  if (process.env.TRISHIELD_DEBUG) console.error(error);
  process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.incomplete;
}
