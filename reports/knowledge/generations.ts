import type { Diff } from '../../harness/knowledge/diff.ts';
import type { Manifest, TestResult, Tombstone } from '../../harness/knowledge/manifest.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import type { PublishReport } from '../../harness/knowledge/publishing/publish.ts';
import type { Column } from '../table.ts';
import { count } from '../wording.ts';
import { changeLines, NAME_COLUMNS, RECORD_COLUMNS } from './documents.ts';
import { fields, leftOut, listing, type Paragraphs, some, timeOf } from './layout.ts';

function testLines(tests: readonly TestResult[]): string[] {
  return tests.flatMap(({ kind, outcome, summary, failures, suspects = [] }) => [
    `${kind.padEnd(10)}  ${outcome.padEnd(7)}  ${summary}`,
    ...failures.map((failure) => `  - ${failure}`),
    ...(suspects.length > 0 ? [`  Revisions to look at: ${suspects.join(', ')}`] : []),
  ]);
}

export function published(report: PublishReport): Paragraphs {
  const { outcome, generation, documents, chunks, added, tombstones, indexed, tests } = report;
  const size = `${some(documents, 'document')}, ${some(chunks, 'chunk')}; ${count(added)} in, ${count(tombstones)} out, ${some(indexed, 'chunk')} indexed.`;
  const stays = generation === undefined ? 'No generation is active.' : `Generation ${generation} stays active.`;
  const verdict = {
    published: `Published generation ${generation}: ${size}`,
    ready: `Ready to publish: ${size} ${stays}`,
    refused: `Refused, since a test failed. ${stays}`,
    unchanged: `Nothing to publish. ${stays}`,
  };
  return [testLines(tests), [verdict[outcome]]];
}

export function differences({ from, to, changes }: Diff, rows: number): Paragraphs {
  return [
    [`From ${from === undefined ? 'nothing' : `generation ${from}`} to ${to}: ${some(changes.length, 'change')}.`],
    ...changes.slice(0, rows).map(changeLines),
    leftOut(changes.length, rows),
  ];
}

export function contents(manifest: Manifest & { records: DocumentRecord[] }, rows: number): Paragraphs {
  const { versions, retrieval } = manifest;
  const hash: Column<{ hash: string }> = ['SHA-256', 'left', (record) => record.hash.slice(0, 12)];
  const why: Column<Tombstone> = ['Why', 'left', (tombstone) => tombstone.why];
  return [
    fields({
      Generation: manifest.generation,
      Parent: manifest.parent,
      Published: `${timeOf(manifest.publishedAt)} by ${manifest.publishedBy}`,
      Reason: manifest.reason,
      Size: `${some(manifest.documents, 'document')}, ${some(manifest.chunks, 'chunk')}`,
      Retriever: retrieval.name,
      Embedding: retrieval.embeddingModel,
      Parsers: versions.parsers.join('; '),
      Chunkers: versions.chunkers.join('; '),
      trishield: versions.trishield,
    }),
    testLines(manifest.tests),
    listing(manifest.records, [...RECORD_COLUMNS, hash], { rows, title: 'Documents' }),
    listing(manifest.tombstones, [...NAME_COLUMNS, hash, why], { rows, title: 'Tombstones' }),
  ];
}
