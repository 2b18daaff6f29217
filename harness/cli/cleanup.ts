import type { CommandModule } from 'yargs';
import { JSON_OPTION, printJson } from './output.ts';

export const cleanupCommand: CommandModule<object, { records: string[]; json?: boolean }> = {
  command: 'cleanup [records..]',
  describe: 'Remove the documents that a run left in your own system',
  builder: (command) =>
    command
      .positional('records', { type: 'string', array: true, default: [], describe: 'Only those of these records' })
      .option('json', JSON_OPTION)
      .example('$0 cleanup', 'After a run was killed, or could not remove its poison'),
  async handler({ records, json }) {
    const [{ cleanUp }, { terminalProgress }] = await Promise.all([
      import('../target/recovery.ts'),
      import('./progress.ts'),
    ]);
    const removed = await cleanUp(records, terminalProgress());
    if (json) printJson({ removed });
    else console.log(removed > 0 ? 'They are gone.' : 'No run has left anything.');
  },
};
