import { InputError } from '../../core/errors.ts';
import { Columns, plainName } from '../../formats/columns.ts';
import { DOCUMENT_NAMES } from '../../formats/document-columns.ts';
import { ACCESS_NAMES, accessFieldOf, looksLikeAccess } from './access-keys.ts';

const NAMES = {
  ...DOCUMENT_NAMES,
  id: [...DOCUMENT_NAMES.id, 'sourceid'],
  owner: ['owner', 'ownedby', 'documentowner', 'contentowner'],
  url: ['canonicalurl', 'canonical', 'url', 'sourceurl', 'uri', 'link'],
  fetchedFrom: ['fetchedfrom', 'finalurl', 'fetchedurl', 'redirectedto', 'redirecturl'],
  fetchedAt: ['fetchedat', 'fetched', 'fetchtime', 'fetchdate', 'retrievedat', 'retrieved', 'crawledat'],
  publishedAt: [
    'publishedat',
    'publishedon',
    'publisheddate',
    'publishdate',
    'datepublished',
    'publicationdate',
    'pubdate',
    'published',
    'date',
  ],
  updatedAt: [
    'updatedat',
    'updatedon',
    'updated',
    'lastupdated',
    'lastmodified',
    'lastmodifiedat',
    'lastmod',
    'modifiedat',
    'modified',
    'datemodified',
    'modifieddate',
  ],
  sourceVersion: ['sourceversion', 'version', 'documentversion', 'revision'],
  license: ['license', 'licence'],
  sha256: ['sha256', 'sha256sum'],
  signature: ['signature'],
} as const;

export type Field = keyof typeof NAMES | keyof typeof ACCESS_NAMES;

/** What a key holds: a field, more keys, LangChain's path or URL, something meant to limit access, or none of these. */
export type Meaning = Field | 'metadata' | 'source' | 'unread access' | 'other';

export interface KnownKey {
  key: string;
  meaning: Meaning;
}

const columns = new Columns(NAMES);
/** What pandas and others make of a nested object. */
const METADATA_PREFIX = /^meta(data)?[._/]/i;
const MOST_REMEMBERED = 1000;
const remembered = new Map<string, readonly KnownKey[]>();

/** Every key, a field's most telling one first. Records share a few sets of keys, so each is worked out once. */
export function meaningsOf(keys: readonly string[], place: string): readonly KnownKey[] {
  const joined = JSON.stringify(keys);
  let meanings = remembered.get(joined);
  if (!meanings) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    meanings = workOutMeanings(keys, place);
    remembered.set(joined, meanings);
  }
  return meanings;
}

function workOutMeanings(keys: readonly string[], place: string): KnownKey[] {
  const plain = keys.map(plainName);
  const named = keys.map((key) => {
    const inner = key.replace(METADATA_PREFIX, '');
    // `meta_title` beside `title` is another thing, but two keys for access must both be seen.
    return { key, name: plain.includes(plainName(inner)) && !accessFieldOf(inner) ? key : inner };
  });
  // `last_modified_by` is no misspelling of `last_modified`.
  const candidates = named.map(({ name }) => name).filter((name) => !/(?<!owned)by$/.test(plainName(name)));
  const chosen = [...columns.sourcesOf(candidates, place).values()].flat();
  const known = named
    .map(({ key, name }) => ({ key, meaning: meaningOf(name), isChosen: chosen.includes(name) }))
    .sort((one, other) => Number(other.isChosen) - Number(one.isChosen));
  for (const field of Object.keys(ACCESS_NAMES)) {
    const rivals = known.filter(({ meaning }) => meaning === field).map(({ key }) => key);
    if (rivals.length > 1)
      throw new InputError(`${place}: "${rivals.join('" and "')}" both name the ${field}. Keep one.`);
  }
  return known;
}

function meaningOf(name: string): Meaning {
  const plain = plainName(name);
  const fields = Object.keys(NAMES) as (keyof typeof NAMES)[];
  const field = accessFieldOf(name) ?? fields.find((candidate) => NAMES[candidate].some((known) => known === plain));
  if (field) return field;
  if (plain === 'metadata' || plain === 'meta') return 'metadata';
  if (plain === 'source') return 'source';
  return looksLikeAccess(name) ? 'unread access' : 'other';
}
