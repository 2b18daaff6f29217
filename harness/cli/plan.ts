import type { CommandModule } from 'yargs';
import { printable } from '../../reports/printable.ts';
import { type ExperimentArguments, parseAssignments, withExperimentArguments } from './experiment-arguments.ts';
import { JSON_OPTION, printJson } from './output.ts';

export const planCommand: CommandModule<object, ExperimentArguments & { json?: boolean }> = {
  command: 'plan <experiment>',
  describe: 'Check an experiment, and count its trials, model calls and cost; spends nothing',
  builder: (command) =>
    withExperimentArguments(command)
      .option('json', JSON_OPTION)
      .example('$0 plan trishield-v1', "What the paper's set-up would cost"),
  async handler({ experiment, set, json }) {
    const [{ planExperiment }, { planReport }, { terminalProgress }] = await Promise.all([
      import('../run-experiment.ts'),
      import('../../reports/plan.ts'),
      import('./progress.ts'),
    ]);
    const plan = await planExperiment(experiment, { set: await parseAssignments(set), progress: terminalProgress() });
    if (json) return printJson(plan);
    console.log([planReport(plan), ...plan.gateWarnings.map((warning) => `Warning: ${printable(warning)}`)].join('\n'));
  },
};
