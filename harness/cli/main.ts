#!/usr/bin/env node
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { printable } from '../../reports/printable.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { PACKAGE } from '../core/package.ts';
import { calibrateCommand } from './calibrate.ts';
import { cleanupCommand } from './cleanup.ts';
import { compareCommand } from './compare.ts';
import { complete } from './completion.ts';
import { EXIT } from './exit-codes.ts';
import { gateCommand } from './gate.ts';
import { initCommand } from './init.ts';
import { knowledgeBaseCommand } from './kb/index.ts';
import { listCommand } from './list.ts';
import { planCommand } from './plan.ts';
import { reportCommand } from './report.ts';
import { runCommand } from './run.ts';
import { schemaCommand } from './schema.ts';

// `trishield list | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await yargs(hideBin(process.argv))
    .scriptName('trishield')
    .usage('Measure knowledge poisoning of retrieval-augmented generation, and the defenses against it.')
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .command(initCommand)
    .command(runCommand)
    .command(planCommand)
    .command(reportCommand)
    .command(gateCommand)
    .command(compareCommand)
    .command(calibrateCommand)
    .command(cleanupCommand)
    .command(knowledgeBaseCommand)
    .command(listCommand)
    .command(schemaCommand)
    .completion('completion', 'Print a completion script for bash or zsh', complete)
    .example('$0 init', 'Write a starter experiment')
    .example('$0 run offline', 'Run a shipped one, with no download')
    .example('$0 gate --help', "A command's options and examples")
    .epilog('Exit codes: 0 done, 1 gate violated, 2 bad input, 3 incomplete or inconclusive.')
    .demandCommand(1, 'Name a command, such as init, run or list.')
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
