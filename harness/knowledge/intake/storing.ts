import { sha256 } from '../../core/hash.ts';
import { enqueue } from '../queue.ts';
import type { Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { writeCatalogs } from '../storage/catalog.ts';
import { inPieces, type NumberedText, readTexts, writePack } from '../storage/packs.ts';
import { plus } from '../storage/ranges.ts';
import type { Write } from '../storage/store.ts';
import type { Judged } from './arrivals.ts';

export type Verdict = 'accepted' | 'quarantined' | 'rejected';

export function verdictOn({ findings = [] }: Pick<Revision, 'findings'>): Verdict {
  if (findings.length === 0) return 'accepted';
  return findings.some(({ outcome }) => outcome === 'reject') ? 'rejected' : 'quarantined';
}

/** Gives revisions their numbers, writes the texts that are new, and files each under its verdict. */
export async function store(
  judged: readonly Judged[],
  snapshot: Snapshot,
  write: Write,
): Promise<{ stored: Snapshot; revisions: Revision[] }> {
  const { state } = snapshot;
  const next = { ...state.next };
  const hasTexts = judged.some(({ texts }) => texts.length > 0);
  const packs = [...state.packs];
  const opened = hasTexts ? await Promise.all(packs.map((pack) => readTexts(snapshot.files, pack))) : [];
  const fresh = new Map<string, number>();
  const numberOf = (text: string, rows: NumberedText[]): number => {
    const hash = sha256(text);
    const known = fresh.get(hash);
    if (known !== undefined) return known;
    for (const [position, { rowOf }] of opened.entries()) {
      const row = rowOf(hash);
      if (row !== undefined) return snapshot.places().numbers[position]?.[row] as number;
    }
    rows.push({ number: next.text, text, hash });
    fresh.set(hash, next.text);
    return next.text++;
  };

  const revisions = judged.map(({ draft }): Revision => ({ number: next.revision++, ...draft, chunks: [] }));
  // In packs of their own, texts in quarantine are not indexed until one of them is approved.
  for (const verdict of ['accepted', 'quarantined', 'rejected']) {
    const rows: NumberedText[] = [];
    for (const [at, revision] of revisions.entries()) {
      if (verdictOn(revision) === verdict)
        revision.chunks = (judged[at] as Judged).texts.map((text) => numberOf(text, rows));
    }
    for (const piece of inPieces(rows)) packs.push(await writePack(piece, write));
  }

  const withVerdict = (verdict: Verdict): Revision[] => revisions.filter((revision) => verdictOn(revision) === verdict);
  const held = plus(
    state.held,
    withVerdict('quarantined').map(({ number }) => number),
  );
  const queue = enqueue({ ...state, held }, withVerdict('accepted'), await snapshot.catalog());
  const catalogs = [...state.catalogs, ...(await writeCatalogs(revisions, write))];
  return { stored: snapshot.with({ ...queue, next, packs, catalogs }), revisions };
}
