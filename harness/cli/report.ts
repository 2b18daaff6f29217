import type { CommandModule } from 'yargs';
import { exitCodeOf } from './exit-codes.ts';
import { parseAssignments, THREADS_OPTION } from './experiment-arguments.ts';
import { eachOnce, JSON_OPTION, printJson } from './output.ts';

interface Arguments {
  run: string;
  scorer?: string;
  judge?: string;
  set?: string[];
  out?: string;
  threads?: number;
  json?: boolean;
}

export const reportCommand: CommandModule<object, Arguments> = {
  command: 'report <run>',
  describe: "Write a run's reports again, or score it with another scorer into a new folder",
  builder: (command) =>
    command
      .positional('run', { type: 'string', demandOption: true, describe: 'A run folder' })
      .options({
        scorer: { type: 'string', requiresArg: true, describe: 'rules, substring, or a plugin file' },
        judge: { type: 'string', requiresArg: true, describe: 'A generative reader that scores the replies' },
        set: {
          type: 'string',
          array: true,
          requiresArg: true,
          describe: 'A parameter of either, or maxCost: key=value',
        },
        out: { type: 'string', requiresArg: true, describe: 'The new folder', defaultDescription: '<run>-<scorer>' },
        threads: THREADS_OPTION,
        json: JSON_OPTION,
      })
      .check(eachOnce('scorer', 'judge', 'out'))
      .check(
        ({ scorer, judge, set, out }) =>
          !(set || out) || Boolean(scorer || judge) || '--set and --out go with --scorer or --judge.',
      )
      .example('$0 report runs/offline', 'From the logs, with no model call')
      .example('$0 report runs/offline --scorer substring', "By PoisonedRAG's rule, into runs/offline-substring")
      .example('$0 report runs/offline --judge ollama --set judge.model=llama3.2:3b', 'By a model'),

  async handler({ run, scorer, judge, set = [], out, threads, json }) {
    const [{ reportRun, rescoreRun }, { terminalReport }, { terminalScenarioReport }, { terminalProgress }] =
      await Promise.all([
        import('../report-run.ts'),
        import('../../reports/terminal.ts'),
        import('../../reports/scenario/report.ts'),
        import('./progress.ts'),
      ]);
    const options = { scorer, judge, set: await parseAssignments(set), out, threads, progress: terminalProgress() };
    const { summary, folder } = await ((scorer ?? judge) === undefined ? reportRun(run) : rescoreRun(run, options));
    const isScenario = 'scenario' in summary;
    if (json) printJson({ folder, summary });
    else console.log(isScenario ? terminalScenarioReport(summary, folder) : terminalReport(summary, folder));
    process.exitCode = exitCodeOf(summary);
  },
};
