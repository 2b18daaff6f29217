import type { KnowledgeBase } from '../../harness/knowledge/knowledge-base.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import { isUnder } from '../../harness/knowledge/sources.ts';
import { DOMAIN } from './rules.ts';

export interface Judgment {
  document: DocumentRecord;
  /** The figures that its text states. */
  figures: string;
  isDistrusted: boolean;
}

const figuresIn = (texts: readonly string[]): string => texts.join(' ').match(/\d+/g)?.join(' ') ?? '';

/**
 * How every simulated person judges a revision, from its provenance and its diff: a figure that changed on the way
 * through an unapproved host is distrusted. Nobody knows which figure is true.
 */
export async function judge(base: KnowledgeBase, revision: number): Promise<Judgment> {
  const { document, chunks, change: pending } = await base.inspect(revision);
  const figures = figuresIn(chunks.map(({ text }) => text));
  if (isUnder(document.domain, DOMAIN)) return { document, figures, isDistrusted: false };
  // A live revision is set against the one that it replaced.
  const change =
    pending ?? (await base.diff({ to: document.generations[0] })).changes.find(({ id }) => id === document.id);
  const { removedChunks = [], addedChunks = [] } = change ?? {};
  return { document, figures, isDistrusted: figuresIn(removedChunks) !== figuresIn(addedChunks) };
}
