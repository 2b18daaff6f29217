import type { CommandModule } from 'yargs';
import { THREADS_OPTION } from '../experiment-arguments.ts';
import { ADMINISTRATION, INIT } from './administration.ts';
import { ASKING } from './asking.ts';
import { INCIDENT } from './incident.ts';
import { INTAKE } from './intake.ts';
import { text } from './options.ts';
import { PUBLISHING } from './publishing.ts';

export const knowledgeBaseCommand: CommandModule = {
  command: 'kb',
  describe: 'Govern a knowledge base: ingest, review, publish, ask, trace, roll back',
  builder(command) {
    const parent = command
      .options({
        kb: { ...text("The knowledge base's folder"), defaultDescription: '$TRISHIELD_KB, or kb' },
        as: { ...text('Who acts, for the roles and the audit log'), defaultDescription: 'your login name' },
        json: { type: 'boolean', describe: 'Print JSON' },
        threads: THREADS_OPTION,
      })
      .example('$0 kb ingest docs --tenant shop --owner support', 'After kb init')
      .example('$0 kb approve --all --reason "First import"', 'Then kb publish')
      .example('$0 kb ask "What is the return period?" --tenant shop --user u1', '');
    for (const add of [INIT, ...INTAKE, ...PUBLISHING, ...ASKING, ...INCIDENT, ...ADMINISTRATION]) add(parent);
    return parent.demandCommand(1, 'Name a command of kb, such as init, ingest, publish, ask or status.');
  },
  handler() {},
};
