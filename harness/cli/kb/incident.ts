import { decisionOf, done, type KbCommand, kbCommand } from './command.ts';
import { names, needed, REASON, SOURCE, text, wholeNumber } from './options.ts';

const BLOCK = { tenant: text('Only for this tenant'), ...REASON };
const DOCUMENT = { type: 'string', demandOption: true, describe: "The document's id" } as const;
const WITHDRAWAL = { tenant: needed('Whose document it is'), ...REASON };

const rollback = kbCommand({
  command: 'rollback [generation]',
  describe: 'Go back to the generation before, or to one that you name',
  builder: (command) => command.positional('generation', { type: 'string' }).options(REASON),
  async run(base, given) {
    const to = given.generation === undefined ? undefined : wholeNumber(given.generation);
    const report = await base.rollback({ ...decisionOf(given), to });
    return { json: report, text: ({ rolledBack }) => rolledBack(report) };
  },
});

const block = kbCommand({
  command: 'block <source>',
  describe: 'Take a source out of every generation at once, and refuse more from it',
  builder: (command) => command.positional('source', SOURCE).options(BLOCK),
  async run(base, given) {
    const report = await base.block(given.source, { ...decisionOf(given), tenant: given.tenant });
    return { json: report, text: ({ blocked }) => blocked(report) };
  },
});

const unblock = kbCommand({
  command: 'unblock <source>',
  describe: 'Lift a block',
  builder: (command) => command.positional('source', SOURCE).options(BLOCK),
  async run(base, given) {
    await base.unblock(given.source, { ...decisionOf(given), tenant: given.tenant });
    return done(`Unblocked ${given.source}.`);
  },
});

const restrict = kbCommand({
  command: 'restrict <id>',
  describe: 'Narrow who may read a document, at once and in every generation',
  builder: (command) =>
    command.positional('id', DOCUMENT).options({
      users: names('Who may still read it'),
      groups: names('Which groups may'),
      lift: { type: 'boolean', describe: 'End the restriction' },
      ...WITHDRAWAL,
    }),
  async run(base, given) {
    const { id, tenant, users, groups, lift } = given;
    await base.restrict({ ...decisionOf(given), id, tenant, users, groups, lift });
    return done(`${lift ? 'Lifted the restriction on' : 'Restricted'} ${tenant}/${id}.`);
  },
});

const remove = kbCommand({
  command: 'remove <id>',
  describe: 'Withdraw a document, at once and in every generation',
  builder: (command) => command.positional('id', DOCUMENT).options(WITHDRAWAL),
  async run(base, given) {
    const { id, tenant } = given;
    await base.remove({ ...decisionOf(given), id, tenant });
    return done(`Removed ${tenant}/${id}.`);
  },
});

const plain = (command: 'freeze' | 'unfreeze' | 'note', describe: string, message: string): KbCommand =>
  kbCommand({
    command,
    describe,
    builder: (options) => options.options(REASON),
    run: (base, given) => base[command](decisionOf(given)).then(() => done(message)),
  });

export const INCIDENT: KbCommand[] = [
  ...[rollback, block, unblock, restrict, remove],
  plain('freeze', 'Stop publication and pruning', 'Frozen. Questions are still answered.'),
  plain('unfreeze', 'Allow them again', 'Unfrozen.'),
  plain('note', 'Put a finding in the audit log', 'Noted.'),
];
