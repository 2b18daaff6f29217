import type { IngestReport, Outcome } from '../../harness/knowledge/intake/ingest.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import type { Inspection } from '../../harness/knowledge/review.ts';
import type { Column } from '../table.ts';
import { count } from '../wording.ts';
import { changeLines, findingsOf, NAME_COLUMNS, RECORD_COLUMNS, recordLines } from './documents.ts';
import { listing, marked, type Paragraphs, some } from './layout.ts';

const OUTCOME_COLUMNS: Column<Outcome>[] = [
  ...NAME_COLUMNS,
  ['Why', 'left', ({ findings, repeated }) => `${repeated ? '(as before) ' : ''}${findingsOf(findings)}`],
];

export function ingested(report: IngestReport, rows: number): Paragraphs {
  const { accepted, quarantined: held, rejected, unchanged, newChunks } = report;
  const removals = accepted.filter(({ removal }) => removal).length;
  const totals = [
    `${count(accepted.length)} accepted${removals > 0 ? ` (${some(removals, 'removal')})` : ''}`,
    `${count(held.length)} in quarantine`,
    `${count(rejected.length)} rejected`,
    `${count(unchanged)} unchanged`,
  ];
  return [
    [`${totals.join(', ')}. ${some(newChunks, 'new chunk')}.`],
    listing(rejected, OUTCOME_COLUMNS, { rows, title: 'Rejected' }),
    listing(held, OUTCOME_COLUMNS, { rows, title: 'In quarantine' }),
    [
      ...(held.length > 0 ? ['To review: trishield kb inspect REVISION, then approve or reject'] : []),
      ...(accepted.length > 0 ? ['Nothing is searchable until: trishield kb publish'] : []),
    ],
  ];
}

export function quarantined(held: readonly DocumentRecord[], rows: number): Paragraphs {
  const why = ({ review, findings }: DocumentRecord): string =>
    review ? `${review.outcome}: ${review.reason}` : findingsOf(findings);
  return [
    [`${some(held.length, 'revision')} in quarantine.`],
    listing(held, [...RECORD_COLUMNS, ['Why', 'left', why]], { rows }),
  ];
}

export function inspected({ document, chunks, change }: Inspection): Paragraphs {
  return [
    recordLines(document),
    ...chunks.map(({ chunk, text }) => [chunk, ...marked('|', text)]),
    change?.before ? ['Against the live version:', ...changeLines(change)] : [],
  ];
}
