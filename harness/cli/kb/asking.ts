import type { Requester } from '../../core/access.ts';
import { InputError } from '../../core/errors.ts';
import { type KbCommand, kbCommand } from './command.ts';
import { names, ROWS, text } from './options.ts';

const ask = kbCommand({
  command: 'ask <question..>',
  describe: 'Answer a question from what one user of one tenant may read',
  builder: (command) =>
    command.positional('question', { type: 'string', array: true, demandOption: true }).options({
      // The knowledge base insists on these two itself, and logs the refusal.
      tenant: text('Required'),
      user: text('Required'),
      groups: names("The user's groups"),
    }),
  async run(base, { question, tenant, user, groups }) {
    const answer = await base.ask(question.join(' '), { tenant, user, groups } as Requester);
    return { json: answer, text: ({ answered }) => answered(answer) };
  },
});

const trace = kbCommand({
  command: 'trace <subject>',
  describe: 'From an answer to the chunks that caused it, or from a source to the answers that used it',
  builder: (command) =>
    command
      .positional('subject', { type: 'string', demandOption: true, describe: "An answer's id, or a source" })
      .options({
        question: text("The answer's question, if the log leaves it out"),
        tenant: text('For a source: only in this tenant'),
        ...ROWS,
      })
      .example('$0 kb trace 20270105-3fa94c1b07de', 'An id that ask or answers printed')
      .example('$0 kb trace domain:mirror.example', 'Or connector:NAME, uploader:NAME, document:ID'),
  async run(base, { subject, question, tenant, rows }) {
    if (subject.includes(':')) {
      const reach = await base.traceSource(subject, { tenant });
      return { json: reach, text: ({ reached }) => reached(reach, rows) };
    }
    if (tenant !== undefined) throw new InputError('--tenant is for a source, such as domain:mirror.example.');
    const traceback = await base.trace(subject, { question });
    return { json: traceback, text: ({ traced }) => traced(traceback, rows) };
  },
});

const answers = kbCommand({
  command: 'answers',
  describe: 'Print the audit record of every question',
  builder: (command) => command.options({ tenant: text("Only this tenant's"), user: text("Only this user's") }),
  async *run(base, { tenant, user }) {
    for await (const record of base.answers()) {
      if ((tenant ?? record.tenant) !== record.tenant || (user ?? record.user) !== record.user) continue;
      yield { json: record, text: ({ answerLine }) => [[answerLine(record)]] };
    }
  },
});

export const ASKING: KbCommand[] = [ask, trace, answers];
