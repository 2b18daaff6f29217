import type { CommandModule } from 'yargs';
import { printJson } from './output.ts';

export async function builtInSchema(): Promise<object> {
  const [{ experimentJsonSchema }, { BUILT_IN }] = await Promise.all([
    import('../editor/json-schema.ts'),
    import('../components.ts'),
  ]);
  return experimentJsonSchema(BUILT_IN);
}

export const schemaCommand: CommandModule = {
  command: 'schema',
  describe: 'Print the JSON Schema of experiment files, for an editor',
  builder: (command) => command.example('$0 schema > trishield.schema.json', 'After an upgrade'),
  async handler() {
    printJson(await builtInSchema());
  },
};
