import { actorOf, decisionOf, done, type KbCommand, kbCommand } from './command.ts';
import { text } from './options.ts';

const POLICY_FILE = { type: 'string', describe: 'A YAML file' } as const;

export const INIT: KbCommand = kbCommand({
  command: 'init [policy]',
  describe: 'Make a knowledge base, with a policy file or the default rules',
  builder: (command) => command.positional('policy', POLICY_FILE),
  async open(folder, options, given) {
    const { createKnowledgeBase } = await import('../../open-knowledge-base.ts');
    return createKnowledgeBase(folder, { ...options, ...actorOf(given), policy: given.policy });
  },
  run: async ({ folder }) => done(`Made a knowledge base in ${folder}. Next: trishield kb ingest`, { folder }),
});

const policy = kbCommand({
  command: 'policy [file]',
  describe: 'Print the policy with its defaults, or replace it',
  builder: (command) =>
    command
      .positional('file', POLICY_FILE)
      .options({ reason: text('Why, for the audit log') })
      .implies({ file: 'reason', reason: 'file' }),
  async run(base, { file, reason = '', ...given }) {
    if (file !== undefined) {
      const changed = await base.setPolicy(file, decisionOf({ ...given, reason }));
      return done(changed.length > 0 ? `Changed: ${changed.join(', ')}.` : 'The policy is the same.', { changed });
    }
    const [rules, { stringify }] = await Promise.all([base.policy(), import('yaml')]);
    return { json: rules, text: () => [stringify(rules, { lineWidth: 0 }).trimEnd().split('\n')] };
  },
});

const audit = kbCommand({
  command: 'audit',
  describe: 'Print who did what, in which role',
  async *run(base) {
    for await (const event of base.audit()) yield { json: event, text: ({ eventLine }) => [[eventLine(event)]] };
  },
});

const verify = kbCommand({
  command: 'verify',
  describe: 'Check the audit log and every stored file against their hashes',
  async run(base) {
    const found = await base.verify();
    return { json: found, text: ({ verified }) => verified(found) };
  },
});

const prune = kbCommand({
  command: 'prune',
  describe: 'Delete what the policy no longer keeps',
  async run(base, given) {
    const report = await base.prune(actorOf(given));
    return { json: report, text: ({ pruned }) => pruned(report) };
  },
});

export const ADMINISTRATION: KbCommand[] = [policy, audit, verify, prune];
