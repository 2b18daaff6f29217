import { type Readers, widens } from '../core/access.ts';
import type { Manifest } from './manifest.ts';
import { type Arrival, type Chunk, chunkIdOf, type Finding, isKept, type Revision, textNumberOf } from './revision.ts';
import type { Approval, Snapshot } from './snapshot.ts';
import { holds } from './storage/ranges.ts';
import type { Review } from './storage/state.ts';

/** The full record of one version of a document. */
export interface DocumentRecord
  extends Omit<Revision, 'number' | 'arrival' | 'chunks' | 'findings'>,
    Omit<Arrival, 'by' | 'at'> {
  revision: number;
  fetchedAt: string;
  ingestedBy: string;
  ingestedAt: string;
  chunks: number;
  approval: Approval;
  findings: Finding[];
  /** The last decision on it after intake. */
  review?: Omit<Review, 'revisions'>;
  /** The source whose block covers it. */
  blocked?: string;
  /** Limits on top of its own readers: those of later versions, and of `restrict`. */
  limits: (Readers & { revision?: number })[];
  /** The kept generations that hold it, and the embedding model of the last. */
  generations: number[];
  embeddingModel?: string;
}

/** A chunk carries its document's whole record. */
export interface ChunkRecord extends DocumentRecord {
  chunk: string;
  /** Empty once retention has deleted it. */
  text: string;
}

export interface Recorder {
  document(revision: Revision): DocumentRecord;
  chunks(chunks: readonly Chunk[]): Promise<ChunkRecord[]>;
}

export async function recorderOf(snapshot: Snapshot): Promise<Recorder> {
  const [catalog, { generations }] = [await snapshot.catalog(), snapshot.state];
  // One damaged generation must not hide the documents of the others.
  const read = await Promise.allSettled(generations.map(({ number }) => snapshot.manifest(number)));
  const manifests: Manifest[] = read.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));

  const document = (revision: Revision): DocumentRecord => {
    const {
      number,
      arrival: { by, at, ...arrival },
      chunks,
      findings = [],
      ...own
    } = revision;
    const holding = manifests.filter(({ revisions }) => holds(revisions, number));
    const review = snapshot.reviewOf(revision);
    const limits: DocumentRecord['limits'] = [
      ...snapshot.bindingsOn(revision, catalog).map((later) => ({ ...later.arrival, revision: later.number })),
      ...snapshot.restrictionsOn(revision),
    ];
    return structuredClone({
      revision: number,
      ...own,
      ...arrival,
      ...{ fetchedAt: own.fetchedAt ?? at, ingestedBy: by, ingestedAt: at, chunks: chunks.length },
      approval: snapshot.approvalOf(revision),
      findings,
      review: review && { outcome: review.outcome, by: review.by, at: review.at, reason: review.reason },
      blocked: snapshot.blockOf(revision)?.source,
      limits: limits
        .filter((limit) => widens(arrival, limit))
        .map((limit) => ({ users: limit.users, groups: limit.groups, revision: limit.revision })),
      generations: holding.map(({ generation }) => generation),
      embeddingModel: holding.at(-1)?.retrieval.embeddingModel,
    });
  };
  return {
    document,
    async chunks(chunks) {
      const textOf = await snapshot.places().open(snapshot.files, chunks.filter(isKept).map(textNumberOf));
      return chunks.map((chunk) => ({
        chunk: chunkIdOf(chunk),
        text: isKept(chunk) ? textOf(textNumberOf(chunk)) : '',
        ...document(chunk.revision),
      }));
    },
  };
}
