import type { CommandModule } from 'yargs';
import { exitCodeOf } from './exit-codes.ts';
import {
  type ExperimentArguments,
  parseAssignments,
  THREADS_OPTION,
  withExperimentArguments,
} from './experiment-arguments.ts';
import { GATE_OPTIONS, type GateArguments } from './gate-arguments.ts';
import { eachOnce, printJson } from './output.ts';

interface Arguments extends ExperimentArguments, GateArguments {
  out?: string;
  threads?: number;
}

export const runCommand: CommandModule<object, Arguments> = {
  command: 'run <experiment>',
  describe: 'Run or resume an experiment, write its report and apply its gate',
  builder: (command) =>
    withExperimentArguments(command)
      .options({
        out: { type: 'string', requiresArg: true, describe: 'The run folder', defaultDescription: 'runs/<name>' },
        threads: THREADS_OPTION,
        ...GATE_OPTIONS,
      })
      .check(eachOnce('out', 'baseline', 'junit', 'summary'))
      .example('$0 run offline', 'A few seconds, with no download')
      .example('$0 run quickstart --set ablate=trishield', 'Real models, and each ring on its own'),

  // Imports wait until here, so that --help stays quick.
  async handler(given) {
    const { experiment, out, set, threads, json, baseline } = given;
    const [{ runEither }, { terminalReport }, { terminalScenarioReport }, { terminalProgress }, gating] =
      await Promise.all([
        import('../run-experiment.ts'),
        import('../../reports/terminal.ts'),
        import('../../reports/scenario/report.ts'),
        import('./progress.ts'),
        import('./gating.ts'),
      ]);
    process.once('SIGINT', () => {
      console.error('\nStopped. The same command goes on from here.');
      process.kill(process.pid, 'SIGINT');
    });
    await gating.beginJunit(given);
    const options = { out, baseline, set: await parseAssignments(set), threads, progress: terminalProgress() };
    const { summary, folder } = await runEither(experiment, options);
    const isScenario = 'scenario' in summary;
    if (!json) console.log(isScenario ? terminalScenarioReport(summary, folder) : terminalReport(summary, folder));
    const gate = await gating.gateAfterRun(folder, { ...given, isScenario });
    if (gate) await gating.announceGate(gate, given);
    else process.exitCode = exitCodeOf(summary);
    if (json) printJson({ folder, summary, gate });
  },
};
