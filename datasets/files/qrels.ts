import { z } from 'zod';
import { remember } from '../../harness/core/collections.ts';
import { Columns } from '../../harness/formats/columns.ts';
import { filledText, parseRecord } from '../../harness/formats/record.ts';
import { readRows } from '../../harness/formats/rows.ts';
import type { Header } from '../../harness/formats/table.ts';

const columns = new Columns({
  query: ['queryid', 'qid'],
  document: ['corpusid', 'docid', 'pid'],
  score: ['score', 'relevance'],
});

const HEADER: Header = {
  matches: (names) => columns.has(names, 'query', 'document'),
  expected: '"query-id" and "corpus-id"',
};

const judgment = z.object({
  query: filledText,
  document: filledText,
  score: filledText.transform(Number).refine(Number.isFinite, 'expected a number').default(1),
});

/** The ids of the documents that are relevant to each query. A score of 0 says that one is not. */
export async function readQrels(path: string): Promise<Map<string, string[]>> {
  const relevant = new Map<string, string[]>();
  for await (const { value, place } of readRows(path, HEADER)) {
    const { query, document, score } = parseRecord(judgment, columns.rename(value, place), place);
    if (score > 0) remember(relevant, query, () => []).push(document);
  }
  return relevant;
}
