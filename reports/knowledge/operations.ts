import type { BlockReport } from '../../harness/knowledge/incident.ts';
import type { Signal } from '../../harness/knowledge/monitoring/signals.ts';
import type { Status } from '../../harness/knowledge/monitoring/status.ts';
import type { PruneReport } from '../../harness/knowledge/retention.ts';
import type { RollbackReport } from '../../harness/knowledge/rollback.ts';
import type { AuditEvent } from '../../harness/knowledge/storage/journal.ts';
import type { Signed } from '../../harness/knowledge/storage/state.ts';
import type { Verification } from '../../harness/knowledge/storage/store.ts';
import type { Column } from '../table.ts';
import { count, NOT_MEASURED } from '../wording.ts';
import { listing, type Paragraphs, some, timeOf } from './layout.ts';

const MOST_GENERATIONS = 10;
/** They run to pages, and `--json` has them. */
const LONG_DETAILS = ['policy', 'tests'];

export function condition(status: Status): Paragraphs {
  const { active, frozen, queued, quarantined, blocks, restrictions } = status;
  const signature = ({ by, at, reason }: Signed): string => `by ${by}, ${timeOf(at)}: ${reason}`;
  const columns: Column<Status['generations'][number]>[] = [
    ['Generation', 'right', ({ generation }) => String(generation)],
    ['State', 'left', ({ generation, expired }) => (generation === active ? 'active' : expired ? 'expired' : 'kept')],
    ['Published', 'left', ({ publishedAt }) => timeOf(publishedAt)],
    ['By', 'left', ({ publishedBy }) => publishedBy],
    ['Documents', 'right', ({ documents }) => count(documents)],
    ['Chunks', 'right', ({ chunks }) => count(chunks)],
  ];
  const shown = status.generations.filter(
    ({ generation }, at, all) => generation === active || at >= all.length - MOST_GENERATIONS,
  );
  return [
    [
      `${active === undefined ? 'Nothing is published' : `Generation ${active} is active`}. ${count(queued)} queued, ${count(quarantined)} in quarantine.`,
      ...(frozen ? [`Frozen ${signature(frozen)}`] : []),
      ...blocks.map((one) => `Blocked ${one.source}${one.tenant ? ` for ${one.tenant}` : ''} ${signature(one)}`),
      ...restrictions.map((one) => `Restricted ${one.tenant}/${one.id} ${signature(one)}`),
    ],
    listing(shown, columns, { title: `${some(status.generations.length, 'generation')} kept` }),
    [`Signals over the last ${some(status.days, 'day')}`, ...status.signals.flatMap(signalLines)],
  ];
}

function signalLines({ name, value, alarm, summary, subjects }: Signal): string[] {
  const state = alarm ? 'ALARM' : value === null ? NOT_MEASURED : 'ok';
  return [`${state.padEnd(5)}  ${name.padEnd(19)}  ${summary}`, ...subjects.map((subject) => `         - ${subject}`)];
}

export function blocked({ source, documents, chunks, detained }: BlockReport): Paragraphs {
  const effect = `${some(documents, 'live document')} (${some(chunks, 'chunk')}) can no longer be retrieved`;
  return [[`Blocked ${source}: ${effect}, and ${count(detained)} went from the queue to quarantine.`]];
}

export function rolledBack({ from, to, undone }: RollbackReport): Paragraphs {
  return [[`Generation ${to} is active in place of ${from}. ${some(undone, 'revision')} went to quarantine.`]];
}

export function pruned({ generations, revisions, chunks, answerDays }: PruneReport): Paragraphs {
  const amounts = [some(generations.length, 'generation'), some(revisions, 'revision'), some(chunks, 'chunk')];
  return [[`Deleted ${amounts.join(', ')} and ${some(answerDays, 'day')} of answers.`]];
}

export function verified({ entries, files, seal }: Verification): Paragraphs {
  return [[`Intact: ${some(files, 'file')}, and the audit log up to entry ${entries}.`, `Seal: ${seal}`]];
}

export function eventLine({ number, at, by, role, action, details }: AuditEvent & { number: number }): string {
  const facts = Object.entries(details)
    .filter(([name]) => !LONG_DETAILS.includes(name))
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [number, timeOf(at), `${by} (${role})`, action, facts.join(' ')].join('  ').trimEnd();
}
