import { readdirSync } from 'node:fs';
import type { FallbackCompletionFunction } from 'yargs';
import { shippedExperiments } from '../experiment/shipped.ts';

const TAKE_AN_EXPERIMENT = ['run', 'plan', 'calibrate'];

/** Commands and options are yargs's own. Where nothing is offered, the shell completes a path. */
export const complete: FallbackCompletionFunction = (current, given, withDefaults, done) => {
  const [previous = ''] = process.argv.slice(-2);
  const [command = ''] = (given._ as unknown[]).map(String).filter((word) => word !== given.$0);
  if (current.startsWith('-') || command === current || previous === 'kb') return withDefaults();
  if (previous !== command || !TAKE_AN_EXPERIMENT.includes(command)) return done([]);
  const nearby = readdirSync('.').filter((file) => /\.ya?ml$/.test(file));
  done([...nearby, ...shippedExperiments().keys()].filter((name) => name.startsWith(current)));
};
