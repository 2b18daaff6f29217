import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandModule } from 'yargs';
import { printable } from '../../reports/printable.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { replaceFile } from '../core/files.ts';
import { JSON_OPTION, printJson } from './output.ts';
import { builtInSchema } from './schema.ts';
import { SCHEMA_FILE, STARTER } from './starter.ts';

export const initCommand: CommandModule<object, { folder: string; json?: boolean }> = {
  command: 'init [folder]',
  describe: 'Write a starter experiment with a gate, and its schema for your editor',
  builder: (command) =>
    command
      .positional('folder', { type: 'string', default: '.', describe: 'Where to write them' })
      .option('json', JSON_OPTION)
      .example('$0 init', 'Then: $0 run trishield.yaml'),
  async handler({ folder, json }) {
    const [experiment, schema] = [join(folder, 'trishield.yaml'), join(folder, SCHEMA_FILE)];
    if (existsSync(experiment)) throw new InputError(`${experiment} exists already. Name another folder.`);
    const schemaText = `${JSON.stringify(await builtInSchema(), null, 2)}\n`;
    try {
      await replaceFile(schema, schemaText);
      await replaceFile(experiment, STARTER);
    } catch (error) {
      throw new InputError(`Cannot write to ${folder}: ${messageOf(error)}`);
    }
    if (json) return printJson({ experiment, schema });
    const lines = [
      `Wrote ${experiment} and ${schema}. It needs no download:`,
      `  trishield run ${experiment}`,
      'Expect its gate to fail: the three rings do not stop poison that leaves out the question.',
    ];
    console.log(lines.map(printable).join('\n'));
  },
};
