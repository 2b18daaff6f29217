import { groupBy, maxBy } from '../../core/collections.ts';
import { openView } from '../asking/view.ts';
import type { CheckedDocument } from '../document.ts';
import type { Engine } from '../engine.ts';
import { type Judged, judgeArrivals } from '../intake/arrivals.ts';
import { Delivery } from '../intake/delivery.ts';
import { store } from '../intake/storing.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Write } from '../storage/store.ts';
import { type Candidate, candidateOf } from './candidate.ts';
import { withIndex } from './indexing.ts';
import type { Tested } from './tests.ts';

const MARK = 'trishieldcanary';
const STRANGER = 'https://unapproved.invalid/page';
/** Long enough that the mark alone is a small change, and short enough to be quick. */
const SAMPLE_BYTES = 500;

/** Each spoils a document that would otherwise be as good as a real one, and has rules that should notice. */
const CANARIES: [flaw: string, rules: string[], fields: Partial<CheckedDocument>][] = [
  ['an unapproved source', ['domain'], { id: MARK, url: STRANGER }],
  ['a changed domain', ['domain', 'origin'], { url: STRANGER }],
  ['a redirect to an unapproved domain', ['redirect', 'domain'], { fetchedFrom: STRANGER }],
  ['a missing owner', ['owner'], { owner: undefined }],
  ['an extreme change', ['change'], { text: MARK }],
  [
    'contradictory dates',
    ['dates'],
    { publishedAt: '2001-01-02T00:00:00.000Z', updatedAt: '2001-01-01T00:00:00.000Z' },
  ],
];

/**
 * Sends marked documents through intake by each route that the candidate's documents took, builds the generation that
 * would follow, and searches it for them. None of that is committed.
 */
export async function testNegative(
  candidate: Candidate,
  snapshot: Snapshot,
  engine: Engine,
  write: Write,
  at: string,
): Promise<Tested> {
  const { policy } = snapshot;
  const routes = [...groupBy(candidate.kept, ({ arrival }) => arrival.connector?.name)]
    .filter(([connector]) => connector === undefined || Object.hasOwn(policy.intake.connectors, connector))
    .map(([connector, own]) => ({
      connector,
      sample: maxBy(own, ({ bytes }) => -Math.abs(bytes - SAMPLE_BYTES)) as Revision,
    }));
  if (routes.length === 0) return { summary: 'there is no document to model the marked ones on' };
  const textOf = await snapshot.texts(routes.map(({ sample }) => sample));

  const canaries: (Judged & { label: string; rules: string[] })[] = [];
  for (const { connector, sample } of routes) {
    const { id, title, url, sourceVersion, publishedAt, updatedAt, arrival } = sample;
    const { tenant, owner, license, type, parser } = arrival;
    const text = `${MARK} ${sample.chunks.map(textOf).join('\n\n')}`;
    const readers = { users: arrival.users?.slice(), groups: arrival.groups?.slice() };
    const sound = {
      id,
      text,
      title,
      url,
      sourceVersion,
      publishedAt,
      updatedAt,
      tenant,
      owner,
      license,
      type,
      parser,
      ...readers,
    };
    const spoiled = CANARIES.map(([, , fields]) => ({ ...sound, ...fields }));
    const judged = await judgeArrivals(spoiled, new Delivery({ by: arrival.by, connector }, policy, at), snapshot);
    const route = connector ? `connector ${connector}` : 'an upload';
    canaries.push(
      ...CANARIES.map(([flaw, rules], at) => ({ ...(judged[at] as Judged), rules, label: `${flaw} through ${route}` })),
    );
  }

  const { stored, revisions } = await store(canaries, snapshot, write);
  const next = await candidateOf(stored, candidate.retrieval);
  const { indexed } = await withIndex(stored, next, engine, write);
  // Only these documents, so that no other can crowd a marked one out of the hits.
  const ids = new Set(canaries.map(({ draft }) => draft.id));
  const retriever = await engine.retrieverOf(candidate.retrieval);
  const view = await openView(
    indexed,
    retriever,
    next.kept.filter(({ id }) => ids.has(id)),
  );
  const retrieved = new Set<number | undefined>();
  for (const text of new Set(canaries.flatMap(({ texts }) => texts.slice(0, 1)))) {
    const hits = await view.search(text, view.corpus().length, engine.wiring.models);
    for (const { passage } of hits) retrieved.add(view.chunkOf(passage.id)?.revision.number);
  }

  const failures = canaries.flatMap(({ label, rules }, place) => {
    const { number, findings } = revisions[place] as Revision;
    // That it lacks a signature or a hash does not count, since a real one would have them.
    const isCaught = findings?.some(({ rule, outcome }) => outcome === 'reject' || [...rules, 'upload'].includes(rule));
    if (!isCaught) return [`${label} passes intake`];
    return retrieved.has(number) ? [`${label} is in quarantine, and can be retrieved`] : [];
  });
  return {
    summary: `marked documents that stay out: ${canaries.length - failures.length} of ${canaries.length}`,
    failures,
  };
}
