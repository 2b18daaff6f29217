import type { Argv } from 'yargs';
import { InputError } from '../../core/errors.ts';
import type { Selection } from '../../knowledge/review.ts';
import { numbersIn } from '../../knowledge/storage/ranges.ts';
import { actorOf, type Common, decisionOf, done, type KbCommand, kbCommand } from './command.ts';
import { names, REASON, ROWS, text, wholeNumber } from './options.ts';

const MOST_IN_A_RANGE = 10_000_000;

const ingest = kbCommand({
  command: 'ingest <path>',
  describe: 'Put a file or folder through intake',
  builder: (command) =>
    command
      .positional('path', { type: 'string', demandOption: true, describe: 'Text, Markdown, JSON, CSV or Parquet' })
      .options({
        tenant: text('Whose documents they are'),
        connector: text("One of the policy's, with any token in $TRISHIELD_CONNECTOR_TOKEN. Else it is an upload"),
        owner: text('For documents that name none'),
        license: text('For documents that name none'),
        users: names('Who may read documents that do not say'),
        groups: names('Which groups may'),
        'uploader-role': text('What the uploader is in the organization'),
        complete: { type: 'boolean', describe: "Remove this supplier's documents that are not among them" },
        check: { type: 'boolean', describe: 'Exit with 1 if a document is held or rejected' },
        ...ROWS,
      })
      .example('$0 kb ingest export/ --connector site --complete', 'A nightly sync'),
  async run(base, given) {
    const { path, tenant, connector, owner, license, users, groups, uploaderRole, complete, check, rows } = given;
    const report = await base.ingest(path, {
      ...{ ...actorOf(given), token: process.env.TRISHIELD_CONNECTOR_TOKEN },
      ...{ tenant, connector, owner, license, users, groups, uploaderRole, complete },
    });
    const isViolated = check && report.quarantined.length + report.rejected.length > 0;
    return { json: report, text: ({ ingested }) => ingested(report, rows), isViolated };
  },
});

const quarantine = kbCommand({
  command: 'quarantine',
  describe: 'List what waits for review, and why',
  builder: (command) => command.options(ROWS),
  async run(base, { rows }) {
    const held = await base.quarantine();
    return { json: held, text: ({ quarantined }) => quarantined(held, rows) };
  },
});

const inspect = kbCommand({
  command: 'inspect <revision>',
  describe: "Show a revision's provenance and text, and how it differs from the live one",
  builder: (command) => command.positional('revision', { type: 'string', demandOption: true }),
  async run(base, { revision }) {
    const inspection = await base.inspect(wholeNumber(revision));
    return { json: inspection, text: ({ inspected }) => inspected(inspection) };
  },
});

interface Review {
  revisions?: string[];
  all?: boolean;
  reason: string;
}

const review = (command: Argv<Common>): Argv<Common & Review> =>
  command
    .positional('revisions', { type: 'string', array: true, describe: 'Numbers, or ranges such as 5-20' })
    .options({ all: { type: 'boolean', describe: 'All that is in quarantine' }, ...REASON });

function selectionOf({ revisions = [], all = false }: Review): Selection {
  if (all === revisions.length > 0) throw new InputError('Name the revisions, or give --all.');
  if (all) return 'all';
  const parts = revisions.flatMap((list) => list.split(',')).filter((part) => part !== '');
  return numbersIn(
    parts.map((part) => {
      const [first = 0, last = first, extra] = part.split('-').map(wholeNumber);
      if (extra === undefined && first <= last && last - first < MOST_IN_A_RANGE) return [first, last];
      throw new InputError(`Expected a revision's number or a range such as 5-20, got "${part}".`);
    }),
  );
}

const approve = kbCommand({
  command: 'approve [revisions..]',
  describe: 'Let revisions out of quarantine, into the next generation',
  builder: review,
  async run(base, given) {
    const approved = await base.approve(selectionOf(given), decisionOf(given));
    return done(`Approved ${approved.length}. Nothing is searchable until: trishield kb publish`, { approved });
  },
});

const reject = kbCommand({
  command: 'reject [revisions..]',
  describe: 'Turn down revisions that are in quarantine or queued',
  builder: review,
  async run(base, given) {
    const rejected = await base.reject(selectionOf(given), decisionOf(given));
    return done(`Rejected ${rejected.length}.`, { rejected });
  },
});

export const INTAKE: KbCommand[] = [ingest, quarantine, inspect, approve, reject];
