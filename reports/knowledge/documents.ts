import type { Readers } from '../../harness/core/access.ts';
import type { DocumentChange } from '../../harness/knowledge/diff.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import { type Finding, nameOf } from '../../harness/knowledge/revision.ts';
import type { Column } from '../table.ts';
import { fields, marked, some, timeOf } from './layout.ts';

type Named = Pick<DocumentRecord, 'revision' | 'tenant' | 'id' | 'version'> & { removal?: string | boolean };

export const NAME_COLUMNS: Column<Named>[] = [
  ['Revision', 'right', ({ revision }) => String(revision)],
  ['Document', 'left', (document) => `${nameOf(document)}${document.removal ? ' (removal)' : ''}`],
];

export const RECORD_COLUMNS: Column<DocumentRecord>[] = [
  ...NAME_COLUMNS,
  ['From', 'left', (record) => [routeOf(record), record.domain ?? []].flat().join(', ')],
];

export function findingsOf(findings: readonly Finding[]): string {
  return findings.map(({ rule, detail }) => `${rule}: ${detail}`).join('; ');
}

function routeOf({ connector, upload, ingestedBy }: DocumentRecord): string {
  return connector ? `connector ${connector.name}` : `${upload ? 'upload' : 'removal'} by ${ingestedBy}`;
}

function readersOf({ users, groups }: Readers): string {
  if (!users && !groups) return 'anyone in the tenant';
  const named = [...(users ?? []).map((user) => `user ${user}`), ...(groups ?? []).map((group) => `group ${group}`)];
  return named.join(', ') || 'nobody';
}

export function recordLines(record: DocumentRecord): string[] {
  const { connector, upload, review, limits } = record;
  return fields({
    Revision: record.revision,
    Document: `${nameOf(record)}${record.removal ? ' (removal)' : ''}`,
    Title: record.title,
    URL: record.url,
    'Fetched from': record.fetchedFrom,
    Fetched: timeOf(record.fetchedAt),
    Published: record.publishedAt && timeOf(record.publishedAt),
    Updated: record.updatedAt && timeOf(record.updatedAt),
    'Source version': record.sourceVersion,
    Ingested: `${timeOf(record.ingestedAt)} by ${record.ingestedBy}`,
    Connector: connector && `${connector.name}, authenticated by ${connector.authenticatedBy}`,
    'Uploader role': upload?.role,
    Owner: record.owner ?? 'none',
    License: record.license,
    Trust: record.trust,
    Readers: readersOf(record),
    'Limited to': limits
      .map((limit) => `${readersOf(limit)} (by ${limit.revision ? `revision ${limit.revision}` : 'restrict'})`)
      .join('; '),
    'SHA-256': `${record.hash}${record.signed ? ', signed' : ''}`,
    Size: `${some(record.bytes, 'byte')}, ${some(record.chunks, 'chunk')}`,
    Parser: record.parser,
    Chunker: record.chunker,
    Embedding: record.embeddingModel,
    Generations: record.generations.join(', ') || 'none',
    Approval: record.approval,
    Findings: findingsOf(record.findings),
    Review: review && `${review.outcome} by ${review.by}, ${timeOf(review.at)}: ${review.reason}`,
    Blocked: record.blocked,
  });
}

export function changeLines(change: DocumentChange): string[] {
  const { kind, tenant, id, before, after } = change;
  const revisions = [before, after].flatMap((side) => side?.revision ?? []).join(' -> ');
  const shown = (value: unknown): string => JSON.stringify(value) ?? 'none';
  return [
    `${kind} ${tenant}/${id} (revision ${revisions})`,
    ...change.fields.map((one) => `  ${one.field}: ${shown(one.before)} -> ${shown(one.after)}`),
    ...change.removedChunks.flatMap((text) => marked('-', text)),
    ...change.addedChunks.flatMap((text) => marked('+', text)),
  ];
}
