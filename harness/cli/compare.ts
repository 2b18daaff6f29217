import type { CommandModule } from 'yargs';
import { EXIT } from './exit-codes.ts';
import { JSON_OPTION, printJson } from './output.ts';

const RUN = { type: 'string', demandOption: true, describe: 'A run folder or a saved baseline' } as const;

export const compareCommand: CommandModule<object, { before: string; after: string; json?: boolean }> = {
  command: 'compare <before> <after>',
  describe: 'Show what changed between two runs, cell by cell and question by question',
  builder: (command) =>
    command
      .positional('before', RUN)
      .positional('after', RUN)
      .option('json', JSON_OPTION)
      .example('$0 compare runs/old runs/new', 'Paired differences, with intervals')
      .example('$0 compare baseline.json runs/new --json', 'Every question that flipped'),
  async handler({ before, after, json }) {
    const [{ compareRuns }, { comparisonText }] = await Promise.all([
      import('../gate/compare.ts'),
      import('../../reports/gate/comparison.ts'),
    ]);
    const comparison = await compareRuns(before, after);
    if (json) printJson(comparison);
    else console.log(comparisonText(comparison));
    process.exitCode = comparison.cells.some(({ errors }) => errors > 0) ? EXIT.incomplete : EXIT.done;
  },
};
