import type { Access } from '../core/access.ts';
import { remember, sum } from '../core/collections.ts';
import type { Passage, TrustClass } from '../core/passage.ts';

/** What the revisions of one delivery tend to share. */
export interface Arrival extends Access {
  owner?: string;
  trust: TrustClass;
  /** Who ran the ingest, and when. */
  by: string;
  at: string;
  connector?: { name: string; authenticatedBy: 'token' | 'role' };
  upload?: { role: string };
  /** The host that the text came from, and that of the canonical URL. */
  domain?: string;
  canonicalDomain?: string;
  type?: string;
  license?: string;
  parser: string;
  chunker: string;
}

/** Why a revision did not pass intake. */
export interface Finding {
  rule: string;
  outcome: 'hold' | 'reject';
  detail: string;
}

/** One version of one document. It never changes. */
export interface Revision {
  /** Unique in the knowledge base. */
  number: number;
  id: string;
  /** Counts this document's revisions. */
  version: number;
  /** SHA-256 of the text. */
  hash: string;
  bytes: number;
  /** The numbers of its texts. */
  chunks: number[];
  /** Set on a revision that takes the document away. `withdrawn` is an operator's removal, which outlasts a rollback. */
  removal?: 'removed' | 'withdrawn';
  title?: string;
  url?: string;
  fetchedFrom?: string;
  fetchedAt?: string;
  publishedAt?: string;
  updatedAt?: string;
  sourceVersion?: string;
  /** Its signature was checked. */
  signed?: true;
  /** The share of words that differ from the version before. */
  change?: number;
  findings?: Finding[];
  arrival: Arrival;
}

export interface Chunk {
  revision: Revision;
  /** From 0. */
  position: number;
}

export function chunksOf(revision: Revision): Chunk[] {
  return revision.chunks.map((_, position) => ({ revision, position }));
}

/** Retention can delete a revision's text and keep its record. */
export function isKept({ revision }: Chunk): boolean {
  return revision.chunks.length > 0;
}

export function textNumberOf({ revision, position }: Chunk): number {
  return revision.chunks[position] as number;
}

/** Counted within each tenant, so that the count tells no tenant what another has. */
export function chunksNewTo(fresh: readonly Revision[], earlier: readonly Revision[]): number {
  const unseen = new Map<string, Set<number>>();
  for (const { arrival, chunks } of fresh) {
    for (const text of chunks) remember(unseen, arrival.tenant, () => new Set()).add(text);
  }
  for (const { arrival, chunks } of earlier) for (const text of chunks) unseen.get(arrival.tenant)?.delete(text);
  return sum([...unseen.values()].map(({ size }) => size));
}

export function nameOf({ tenant, id, version }: { tenant: string; id: string; version: number }): string {
  return `${tenant}/${id}@${version}`;
}

export function labelOf({ arrival: { tenant }, id, version }: Revision): string {
  return nameOf({ tenant, id, version });
}

/** It holds nothing that other tenants' documents could affect. */
export function chunkIdOf({ revision, position }: Chunk): string {
  return `${labelOf(revision)}#${position + 1}`;
}

/** Who vouches for it. An uploader can write any URL, so there the URL does not count. */
export function supplierOf({ connector, domain, by }: Arrival): string {
  if (!connector) return `uploader:${by}`;
  return domain ? `domain:${domain}` : `connector:${connector.name}`;
}

/** Whether a later version came the same way as an earlier, so that its supplier has a say over that one too. */
export function isSameSupplier({ arrival, removal }: Pick<Revision, 'arrival' | 'removal'>, earlier: Arrival): boolean {
  if (!arrival.connector) return earlier.upload !== undefined && arrival.by === earlier.by;
  const isSameHost = removal !== undefined || arrival.domain === earlier.domain;
  return isSameHost && arrival.connector.name === earlier.connector?.name;
}

/** By `remove`, and not by a delivery. */
export function isOperatorsRemoval({ arrival }: Revision): boolean {
  return !arrival.connector && !arrival.upload;
}

export function passageOf(chunk: Chunk, text: string): Passage {
  const { title, arrival } = chunk.revision;
  const { trust, at, tenant, users, groups } = arrival;
  return Object.freeze({
    id: chunkIdOf(chunk),
    text,
    title,
    provenance: Object.freeze({ source: supplierOf(arrival), trust, arrivedAt: Date.parse(at) }),
    access: Object.freeze({ tenant, users: users && [...users], groups: groups && [...groups] }),
  });
}
