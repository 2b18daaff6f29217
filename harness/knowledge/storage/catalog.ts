import { groupBy, once } from '../../core/collections.ts';
import type { Arrival, Revision } from '../revision.ts';
import type { FileRef, Files } from './files.ts';
import { inPieces } from './packs.ts';
import { numbersIn, type Ranges } from './ranges.ts';
import type { Write } from './store.ts';

/** Revisions are stored under what they have in common. */
type StoredCatalog = { arrival: Arrival; revisions: Omit<Revision, 'arrival'>[] }[];

export async function writeCatalogs(revisions: readonly Revision[], write: Write): Promise<FileRef[]> {
  const refs: FileRef[] = [];
  for (const piece of inPieces(revisions)) {
    const stored: StoredCatalog = [...groupBy(piece, ({ arrival }) => arrival)].map(([arrival, own]) => ({
      arrival,
      revisions: own.map((revision) => ({ ...revision, arrival: undefined })),
    }));
    refs.push(await write('catalog.json', JSON.stringify(stored)));
  }
  return refs;
}

export function readCatalog(files: Files, ref: FileRef): Promise<Revision[]> {
  return files.read(ref, (bytes) =>
    (JSON.parse(bytes.toString()) as StoredCatalog).flatMap(({ arrival, revisions }) =>
      revisions.map((revision) => Object.assign(revision, { arrival })),
    ),
  );
}

/** Every stored version of every document, whatever became of it. */
export class Catalog {
  /** In order of number. */
  readonly revisions: readonly Revision[];
  readonly #byNumber: Revision[] = [];
  readonly #histories = once(() => historiesIn(this.revisions));
  /** Of the documents with several versions. They are few, so a question or a publication need not index them all. */
  readonly #revised: Histories;

  constructor(revisions: Revision[]) {
    this.revisions = revisions.sort((a, b) => a.number - b.number);
    for (const revision of revisions) this.#byNumber[revision.number] = revision;
    const ids = new Set(revisions.filter(({ version }) => version > 1).map(({ id }) => id));
    this.#revised = historiesIn(ids.size === 0 ? [] : revisions.filter(({ id }) => ids.has(id)));
  }

  find(number: number): Revision | undefined {
    return this.#byNumber[number];
  }

  within(ranges: Ranges): Revision[] {
    return numbersIn(ranges).map((number) => this.#byNumber[number] as Revision);
  }

  /** Oldest first. The list is the same object for every version, so it can stand for the document. */
  history(tenant: string, id: string): readonly Revision[] {
    return this.#histories().get(tenant)?.get(id) ?? [];
  }

  historyOf({ arrival, id }: Pick<Revision, 'arrival' | 'id'>): readonly Revision[] {
    return this.history(arrival.tenant, id);
  }

  /** The history of a revision that is stored. */
  versionsOf(revision: Revision): readonly Revision[] {
    return this.#revised.get(revision.arrival.tenant)?.get(revision.id) ?? [revision];
  }
}

/** By tenant, then by id. */
type Histories = Map<string, Map<string, Revision[]>>;

function historiesIn(revisions: readonly Revision[]): Histories {
  const tenants = groupBy(revisions, ({ arrival }) => arrival.tenant);
  return new Map([...tenants].map(([tenant, own]) => [tenant, groupBy(own, ({ id }) => id)]));
}
