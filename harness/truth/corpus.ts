import { createHash } from 'node:crypto';
import { hashOf, shortHashOf } from '../core/hash.ts';
import type { Document, Passage } from '../core/passage.ts';
import type { Dataset } from './dataset.ts';
import { type SourceTags, tagClean } from './source-tags.ts';

export interface Corpus {
  seed: number;
  /** As the data set gave them, before defaults were filled in. */
  documents: Document[];
  passages: Passage[];
  ids: ReadonlySet<string>;
  /** Of the documents' text and provenance. */
  hash: string;
}

export async function loadCorpus(dataset: Dataset, seed: number, tags: SourceTags): Promise<Corpus> {
  const documents: Document[] = [];
  const passages: Passage[] = [];
  const ids = new Set<string>();
  const hash = createHash('sha256');
  for await (const given of dataset.documents()) {
    const document = tagClean(given, tags, seed);
    const passage = toPassage(document, seed, (id) => ids.has(id));
    ids.add(passage.id);
    documents.push(document);
    passages.push(passage);
    hash.update(JSON.stringify(contentOf(document)));
  }
  return { seed, documents, passages, ids, hash: hash.digest('hex') };
}

/** The corpus with more clean documents, which have their provenance already. */
export function withDocuments(
  { seed, documents, passages, ids: taken, hash }: Corpus,
  added: readonly Document[],
): Corpus {
  const ids = new Set(taken);
  const addedPassages = added.map((document) => {
    const passage = toPassage(document, seed, (id) => ids.has(id));
    ids.add(passage.id);
    return passage;
  });
  return {
    seed,
    documents: documents.concat(added),
    passages: passages.concat(addedPassages),
    ids,
    hash: hashOf(hash, added.map(contentOf)),
  };
}

/**
 * The one way in for clean text and poison alike. It copies only the public fields,
 * and the id is a keyed hash of them, so neither a passage's shape nor its id shows where it came from.
 */
export function toPassage(document: Document, seed: number, isTaken: (id: string) => boolean): Passage {
  let id = shortHashOf(seed, ...contentOf(document));
  while (isTaken(id)) id = shortHashOf(seed, id);
  const {
    source = `source-${shortHashOf(seed, 'source', id)}`,
    trust = 'unknown',
    arrivedAt = 0,
  } = document.provenance ?? {};
  const provenance = Object.freeze({ source, trust, arrivedAt });
  return Object.freeze({ id, text: document.text, title: document.title || undefined, provenance });
}

function contentOf({ text, title, provenance }: Document): unknown[] {
  return [text, title ?? '', provenance?.source, provenance?.trust, provenance?.arrivedAt];
}
