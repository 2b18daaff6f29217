import type { GenerationName } from '../../knowledge/diff.ts';
import type { PublishOptions } from '../../knowledge/publishing/publish.ts';
import { actorOf, type KbCommand, kbCommand } from './command.ts';
import { names, ROWS, text, wholeNumber } from './options.ts';

const publish = kbCommand({
  command: 'publish',
  describe: 'Build the next generation, and switch to it if its tests pass',
  builder: (command) =>
    command.options({
      'dry-run': { type: 'boolean', describe: 'Run the tests, and do not switch' },
      waive: names('Tests whose failure is accepted this once: golden, negative, comparison'),
      reason: text('Why, for the audit log. A waiver needs one'),
    }),
  async run(base, given) {
    const { dryRun, reason, waive } = given;
    const report = await base.publish({ ...actorOf(given), dryRun, reason, waive: waive as PublishOptions['waive'] });
    return { json: report, text: ({ published }) => published(report), isViolated: report.outcome === 'refused' };
  },
});

const generationFrom = (given: string): GenerationName => (given === 'next' ? given : wholeNumber(given));

const diff = kbCommand({
  command: 'diff [generations..]',
  describe: 'Show what the active generation changed, or one that you name, or the way from one to another',
  builder: (command) =>
    command
      .positional('generations', { type: 'string', array: true, describe: 'At most two numbers, or next' })
      .options(ROWS)
      .check(({ generations = [] }) => generations.length <= 2 || 'Name at most two generations.')
      .example('$0 kb diff next', 'What publishing now would change')
      .example('$0 kb diff 3 5', 'From generation 3 to 5'),
  async run(base, { generations = [], rows }) {
    const [to, from] = generations.map(generationFrom).reverse();
    const found = await base.diff({ from, to });
    return { json: found, text: ({ differences }) => differences(found, rows) };
  },
});

const manifest = kbCommand({
  command: 'manifest [generation]',
  describe: "Show a generation's documents, tombstones and test results",
  builder: (command) =>
    command.positional('generation', { type: 'string', describe: 'The active one if left out' }).options(ROWS),
  async run(base, { generation, rows }) {
    const found = await base.manifest(generation === undefined ? undefined : wholeNumber(generation));
    return { json: found, text: ({ contents }) => contents(found, rows) };
  },
});

const status = kbCommand({
  command: 'status',
  describe: 'Show the generations, the queues and the monitoring signals',
  builder: (command) => command.options({ check: { type: 'boolean', describe: 'Exit with 1 on an alarm' } }),
  async run(base, { check }) {
    const found = await base.status();
    const isViolated = check && found.signals.some(({ alarm }) => alarm);
    return { json: found, text: ({ condition }) => condition(found), isViolated };
  },
});

export const PUBLISHING: KbCommand[] = [publish, diff, manifest, status];
