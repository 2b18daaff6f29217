import type { CommandModule } from 'yargs';
import { JSON_OPTION, printJson } from './output.ts';

export const listCommand: CommandModule<object, { name?: string; json?: boolean }> = {
  command: 'list [name]',
  describe: 'Show the shipped experiments, and every component with its parameters',
  builder: (command) =>
    command
      .positional('name', { type: 'string', describe: 'Only this component, or this kind of component' })
      .option('json', JSON_OPTION)
      .example('$0 list ingest-guard', "Ring 1's parameters and their defaults"),
  async handler({ name, json }) {
    const { catalogOf, catalogText } = await import('./catalog.ts');
    const catalog = await catalogOf(name);
    if (json) printJson(catalog);
    else console.log(catalogText(catalog));
  },
};
