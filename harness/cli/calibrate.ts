import type { CommandModule } from 'yargs';
import {
  type ExperimentArguments,
  parseAssignments,
  THREADS_OPTION,
  withExperimentArguments,
} from './experiment-arguments.ts';
import { JSON_OPTION, printJson } from './output.ts';

interface Arguments extends ExperimentArguments {
  'false-positives'?: number;
  threads?: number;
  json?: boolean;
}

export const calibrateCommand: CommandModule<object, Arguments> = {
  command: 'calibrate <experiment>',
  describe: "Find the stages' thresholds for a false-positive rate, on the experiment's clean corpus",
  builder: (command) =>
    withExperimentArguments(command)
      .options({
        'false-positives': {
          type: 'number',
          requiresArg: true,
          describe: 'The share of clean passages that may be flagged',
          defaultDescription: '0.05',
        },
        threads: THREADS_OPTION,
        json: JSON_OPTION,
      })
      .example('$0 calibrate my-study.yaml --set dataset=squad', 'On other questions than the study reports'),
  async handler({ experiment, set, falsePositives, threads, json }) {
    const [{ calibrateExperiment }, { calibrationReport }, { terminalProgress }] = await Promise.all([
      import('../run-experiment.ts'),
      import('../../reports/calibration.ts'),
      import('./progress.ts'),
    ]);
    const options = { set: await parseAssignments(set), falsePositives, threads, progress: terminalProgress() };
    const calibrations = await calibrateExperiment(experiment, options);
    if (json) printJson({ calibrations });
    else console.log(calibrationReport(calibrations));
  },
};
