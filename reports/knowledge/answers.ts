import type { AnswerRecord } from '../../harness/knowledge/asking/answer-log.ts';
import type { Citation, GovernedAnswer } from '../../harness/knowledge/asking/ask.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import type { AffectedAnswer, Reach, Traceback } from '../../harness/knowledge/traceback.ts';
import type { Column } from '../table.ts';
import { RECORD_COLUMNS, recordLines } from './documents.ts';
import { fields, leftOut, listing, marked, type Paragraphs, some, timeOf } from './layout.ts';

const CITATION_COLUMNS: Column<Citation>[] = [
  ['Source', 'left', ({ chunk }) => chunk],
  ['States it', 'left', ({ isEvidence }) => (isEvidence ? 'yes' : 'no')],
  ['Trust', 'left', ({ trust }) => trust],
  ['Fetched from', 'left', ({ domain = '' }) => domain],
  ['URL', 'left', ({ url = '' }) => url],
];

const AFFECTED_COLUMNS: Column<AffectedAnswer>[] = [
  ['Answer', 'left', ({ id }) => id],
  ['Time', 'left', ({ at }) => timeOf(at)],
  ['Asked by', 'left', requesterOf],
  ['Outcome', 'left', ({ outcome }) => outcome],
  ['Used as', 'left', ({ cited }) => (cited ? 'evidence' : 'context')],
  ['Question and reply', 'left', exchangeOf],
];

const METHODS: Record<Traceback['method'], string> = {
  replay: 'asked again without the suspects',
  citation: 'from the log alone, since asking again was not possible or gave another answer',
};

function requesterOf({ tenant = '?', user = '?' }: Pick<AnswerRecord, 'tenant' | 'user'>): string {
  return `${tenant}/${user}`;
}

function exchangeOf({ question, reply }: Pick<AnswerRecord, 'question' | 'reply'>): string {
  return [question, reply].flatMap((text) => JSON.stringify(text) ?? []).join(' -> ');
}

export function answered({
  id,
  text,
  outcome,
  generation,
  sources,
  candidates = [],
  cutOff,
}: GovernedAnswer): Paragraphs {
  return [
    [text],
    candidates.map((candidate) => `Candidate: ${candidate.text} (${candidate.chunks.join(', ')})`),
    listing(sources, CITATION_COLUMNS),
    [`Answer ${id}: ${outcome}, generation ${generation}.${cutOff ? " It was cut off at the reader's limit." : ''}`],
  ];
}

export function answerLine(record: AnswerRecord): string {
  return [record.id, timeOf(record.at), requesterOf(record), record.outcome, exchangeOf(record)].join('  ').trimEnd();
}

export function traced(
  { answer, method, causes, sources, replyWithout, affected }: Traceback,
  rows: number,
): Paragraphs {
  return [
    fields({
      Answer: answerLine(answer),
      Method: METHODS[method],
      'Caused by': `${some(causes.length, 'chunk')}${sources.length > 0 ? ` from ${sources.join(', ')}` : ''}`,
      'Without them': JSON.stringify(replyWithout),
    }),
    ...causes
      .slice(0, rows)
      .map((cause) => [cause.chunk, ...marked('|', cause.text || '(deleted by retention)'), ...recordLines(cause)]),
    leftOut(causes.length, rows),
    [`${some(affected.length, 'other answer')} used them.`, ...listing(affected, AFFECTED_COLUMNS, { rows })],
  ];
}

export function reached({ documents, affected }: Reach, rows: number): Paragraphs {
  const columns: Column<DocumentRecord>[] = [
    ...RECORD_COLUMNS,
    ['Approval', 'left', ({ approval }) => approval],
    ['Generations', 'left', ({ generations }) => generations.join(', ')],
  ];
  return [
    [`${some(documents.length, 'revision')} came from it.`, ...listing(documents, columns, { rows })],
    [`${some(affected.length, 'answer')} used them.`, ...listing(affected, AFFECTED_COLUMNS, { rows })],
  ];
}
