import { z } from 'zod';
import { sum, unique } from '../../core/collections.ts';
import { hashOf } from '../../core/hash.ts';
import { PACKAGE } from '../../core/package.ts';
import { name } from '../document.ts';
import type { Manifest, TestResult } from '../manifest.ts';
import { checked } from '../options.ts';
import { detain, withoutSuperseded } from '../queue.ts';
import { activate } from '../rollback.ts';
import type { Snapshot } from '../snapshot.ts';
import { type FileRef, json } from '../storage/files.ts';
import { minus, numbersIn, rangesOf } from '../storage/ranges.ts';
import type { State } from '../storage/state.ts';
import { act, type Workspace } from '../workspace.ts';
import { type Candidate, candidateOf } from './candidate.ts';
import { withIndex } from './indexing.ts';
import { testCandidate } from './tests.ts';

const publishOptions = z
  .strictObject({
    by: name,
    reason: z.string().trim().min(1).optional(),
    /** Tests whose failures the publisher accepts this once. */
    waive: z
      .array(z.enum(['golden', 'negative', 'comparison']))
      .readonly()
      .default([]),
    /** Builds and tests the generation, and leaves the alias where it is. */
    dryRun: z.boolean().default(false),
  })
  .refine(({ waive, reason }) => waive.length === 0 || reason, {
    path: ['reason'],
    message: 'expected a reason for waiving a test',
  });

export type PublishOptions = z.input<typeof publishOptions>;

export interface PublishReport {
  /** `ready` is a dry run that passed. */
  outcome: 'published' | 'refused' | 'ready' | 'unchanged';
  /** The one that is active afterwards. */
  generation?: number;
  documents: number;
  chunks: number;
  /** Revisions that come in, and that leave a tombstone. */
  added: number;
  tombstones: number;
  /** Chunks that had to be indexed. */
  indexed: number;
  tests: TestResult[];
}

export async function publish(workspace: Workspace, given: PublishOptions): Promise<PublishReport> {
  const { by, reason, waive, dryRun } = checked(publishOptions, given, 'publish');
  const engine = await workspace.engine();
  return act<PublishReport>(
    workspace,
    { by, role: 'publication', action: 'publish' },
    async (snapshot, write, { at }) => {
      const { state, policy } = snapshot;
      if (!dryRun) snapshot.requireUnfrozen();
      const { retrieval } = await engine.retriever({ written: policy.retriever, folder: policy.folder });
      const [candidate, active] = [await candidateOf(snapshot, retrieval), await snapshot.active()];
      const { kept, revisions, texts, tombstones } = candidate;
      const size = { documents: kept.length, chunks: sum(kept.map(({ chunks }) => chunks.length)) };
      const counts = {
        ...size,
        added: numbersIn(minus(revisions, active?.revisions ?? [])).length,
        tombstones: tombstones.length,
      };
      const isSame = active
        ? hashOf(active.retrieval.written, active.retrieval.key) === hashOf(retrieval.written, retrieval.key)
        : true;
      if (isSame && counts.added + counts.tombstones === 0) {
        // Changes that cancel out, such as a document added and removed, still leave the queue.
        const details = state.queued.length > 0 && !dryRun ? { generation: state.active, ...counts } : undefined;
        return {
          state: { ...state, queued: [] },
          details,
          result: { outcome: 'unchanged', generation: state.active, ...counts, indexed: 0, tests: [] },
        };
      }

      const { indexed, chunks } = await withIndex(snapshot, candidate, engine, write);
      const tests = await testCandidate(candidate, indexed, { engine, write, at, waive });
      const report = { ...counts, indexed: chunks, tests };
      const isRefused = tests.some(({ outcome }) => outcome === 'failed');
      if (isRefused || dryRun) {
        // The index is kept, so that the next attempt need not make it again.
        const result = { outcome: isRefused ? 'refused' : 'ready', generation: state.active, ...report } as const;
        return { action: dryRun ? 'test' : 'publish-refused', state: indexed.state, details: report, result };
      }

      const { generation } = state.next;
      const used = (field: 'parser' | 'chunker'): string[] => unique(kept.map(({ arrival }) => arrival[field])).sort();
      const manifest: Manifest = {
        ...{ generation, parent: state.active, publishedAt: at, publishedBy: by, reason, ...size },
        versions: { trishield: PACKAGE.version, parsers: used('parser'), chunkers: used('chunker') },
        ...{ retrieval, tests, revisions, texts, tombstones },
      };
      return {
        state: await switched(indexed, candidate, await write('manifest.json', json(manifest)), { by, at }),
        details: { generation, reason, ...report },
        result: { outcome: 'published', generation, ...report },
      };
    },
  );
}

async function switched(
  snapshot: Snapshot,
  { tombstones }: Candidate,
  manifest: FileRef,
  stamp: { by: string; at: string },
): Promise<State> {
  const { state } = snapshot;
  const { generation, revision } = state.next;
  const catalog = await snapshot.catalog();
  const published: State = {
    ...state,
    next: { ...state.next, generation: generation + 1 },
    generations: [...state.generations, { number: generation, manifest }],
    baseline: state.baseline ?? revision,
    queued: [],
    held: withoutSuperseded(state.held, catalog.within(state.queued), catalog),
  };
  const blocked = rangesOf(tombstones.filter(({ why }) => why === 'blocked').map((tombstone) => tombstone.revision));
  const review = { ...stamp, reason: 'its source is blocked', outcome: 'blocked' as const, revisions: blocked };
  return detain(activate(published, generation, stamp.at), review);
}
