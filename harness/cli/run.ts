import type { CommandModule } from 'yargs';
import { EXIT } from './exit-codes.ts';
import {
  type ExperimentArguments,
  parseAssignments,
  THREADS_OPTION,
  withExperimentArguments,
} from './experiment-arguments.ts';

interface Arguments extends ExperimentArguments {
  out?: string;
  threads?: number;
}

export const runCommand: CommandModule<object, Arguments> = {
  command: 'run <experiment>',
  describe: 'Run or resume an experiment, print its table and write its report',
  builder: (command) =>
    withExperimentArguments(command)
      .options({
        out: { type: 'string', requiresArg: true, describe: 'The run folder', defaultDescription: 'runs/<name>' },
        threads: THREADS_OPTION,
      })
      .check(({ out }) => !Array.isArray(out) || 'Give --out once.')
      .example('$0 run offline', 'A few seconds, with no download')
      .example('$0 run quickstart --set ablate=trishield', 'Real models, and each ring on its own'),

  // Imports wait until here, so that --help stays quick.
  async handler({ experiment, out, set, threads }) {
    const [{ runEither }, { terminalReport }, { terminalScenarioReport }, { terminalProgress }] = await Promise.all([
      import('../run-experiment.ts'),
      import('../../reports/terminal.ts'),
      import('../../reports/scenario/report.ts'),
      import('./progress.ts'),
    ]);
    process.once('SIGINT', () => {
      console.error('\nStopped. The same command goes on from here.');
      process.kill(process.pid, 'SIGINT');
    });
    const options = { out, set: await parseAssignments(set), threads, progress: terminalProgress() };
    const { summary, folder } = await runEither(experiment, options);
    console.log('scenario' in summary ? terminalScenarioReport(summary, folder) : terminalReport(summary, folder));
    const parts = 'scenario' in summary ? summary.arms : summary.cells;
    process.exitCode = parts.some(({ errors }) => errors > 0) ? EXIT.incomplete : EXIT.done;
  },
};
