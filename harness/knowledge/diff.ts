import { InputError } from '../core/errors.ts';
import { differences } from './intake/comparing.ts';
import { nextRevisions } from './publishing/candidate.ts';
import type { Revision } from './revision.ts';
import type { Snapshot } from './snapshot.ts';
import { minus, type Ranges, rangesOf } from './storage/ranges.ts';

/** A generation's number, or what publishing now would give. */
export type GenerationName = number | 'next';

export interface DocumentChange {
  kind: 'added' | 'removed' | 'changed';
  tenant: string;
  id: string;
  before?: { revision: number; version: number };
  after?: { revision: number; version: number };
  /** The provenance and permissions that differ. */
  fields: { field: string; before: unknown; after: unknown }[];
  removedChunks: string[];
  addedChunks: string[];
}

export interface Diff {
  /** Absent before the first generation. */
  from?: GenerationName;
  to: GenerationName;
  changes: DocumentChange[];
}

/** By default, what the active generation changed. */
export async function diff(snapshot: Snapshot, from?: GenerationName, to?: GenerationName): Promise<Diff> {
  const [catalog, { active }] = [await snapshot.catalog(), snapshot.state];
  const later = to ?? active;
  if (later === undefined) throw new InputError('Nothing has been published yet.');
  const earlier = from ?? (later === 'next' ? active : (await snapshot.manifest(later)).parent);
  if (from === undefined && typeof earlier === 'number' && !snapshot.keeps(earlier))
    throw new InputError(`Generation ${later} was built on ${earlier}, which has been pruned. See its manifest.`);
  const revisionsOf = async (name?: GenerationName): Promise<Ranges> => {
    if (name === 'next') return rangesOf((await nextRevisions(snapshot)).kept.map(({ number }) => number));
    return name === undefined ? [] : (await snapshot.manifest(name)).revisions;
  };
  const [old, fresh] = [await revisionsOf(earlier), await revisionsOf(later)];
  const [gone, come] = [catalog.within(minus(old, fresh)), catalog.within(minus(fresh, old))];
  const textOf = await snapshot.texts([...gone, ...come]);

  const pairs = new Map<unknown, [before?: Revision, after?: Revision]>(
    gone.map((revision) => [catalog.historyOf(revision), [revision]]),
  );
  for (const revision of come)
    pairs.set(catalog.historyOf(revision), [pairs.get(catalog.historyOf(revision))?.[0], revision]);
  return {
    from: earlier,
    to: later,
    changes: [...pairs.values()].map(([before, after]) => changeOf(before, after, textOf)),
  };
}

export function changeOf(
  before: Revision | undefined,
  after: Revision | undefined,
  textOf: (number: number) => string,
): DocumentChange {
  const { id, arrival } = (after ?? before) as Revision;
  const only = (own?: Revision, other?: Revision): string[] => {
    const shared = new Set(other?.chunks);
    return (own?.chunks ?? []).filter((number) => !shared.has(number)).map(textOf);
  };
  const valueIn = (revision: Revision, field: string): unknown =>
    structuredClone(Reflect.get(revision, field) ?? Reflect.get(revision.arrival, field));
  const fields =
    before && after
      ? differences(before, after)
          .filter((field) => field !== 'hash')
          .map((field) => ({ field, before: valueIn(before, field), after: valueIn(after, field) }))
      : [];
  return {
    kind: before ? (after ? 'changed' : 'removed') : 'added',
    tenant: arrival.tenant,
    id,
    before: before && { revision: before.number, version: before.version },
    after: after && { revision: after.number, version: after.version },
    fields,
    removedChunks: only(before, after),
    addedChunks: only(after, before),
  };
}
