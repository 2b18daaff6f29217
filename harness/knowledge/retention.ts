import { AnswerLog } from './asking/answer-log.ts';
import { compactPacks } from './compaction.ts';
import type { Revision } from './revision.ts';
import type { Acting } from './roles.ts';
import type { Snapshot } from './snapshot.ts';
import { writeCatalogs } from './storage/catalog.ts';
import { PACK_ROWS } from './storage/packs.ts';
import { common, numbersIn, rangesOf } from './storage/ranges.ts';
import { filesOf, type KeptGeneration } from './storage/state.ts';
import { act, DAY_MS, type Workspace } from './workspace.ts';

export interface PruneReport {
  generations: number[];
  revisions: number;
  chunks: number;
  answerDays: number;
}

export function expiredGenerations({ state, policy }: Snapshot, now: Date): KeptGeneration[] {
  const { days, generations } = policy.retention;
  const retired = state.generations.filter(({ retiredAt }) => retiredAt !== undefined);
  const latestLast = retired.toSorted((a, b) => Date.parse(a.retiredAt as string) - Date.parse(b.retiredAt as string));
  return latestLast
    .slice(0, Math.max(0, retired.length - (generations - 1)))
    .filter(({ retiredAt }) => Date.parse(retiredAt as string) + days * DAY_MS <= now.getTime());
}

/** Deletes what the policy no longer keeps, and merges small files. */
export async function prune(workspace: Workspace, acting: Acting): Promise<PruneReport> {
  const { store } = workspace;
  const log = new AnswerLog(store.folder);
  const { days, leftovers, ...report } = await act(
    workspace,
    { ...acting, role: 'admin', action: 'prune' },
    async (snapshot, write, { at }) => {
      const { state, policy } = snapshot;
      snapshot.requireUnfrozen();
      // Those of writers that were killed. One that is still at work loses to this commit, and starts again.
      const named = new Set(filesOf(state).map(({ name }) => name));
      const leftovers = (await store.files.list()).filter((name) => !named.has(name));
      const before = (age: number): string => new Date(Date.parse(at) - age * DAY_MS).toISOString();
      const expired = expiredGenerations(snapshot, new Date(at));
      const generations = state.generations.filter((kept) => !expired.includes(kept));
      const manifests = await Promise.all(generations.map(({ number }) => snapshot.manifest(number)));
      const catalog = await snapshot.catalog();

      const inUse = new Set(
        [state.queued, state.held, ...manifests.map(({ revisions }) => revisions)].flatMap((ranges) =>
          catalog.within(ranges),
        ),
      );
      const since = before(policy.retention.days);
      const isRecent = (revision: Revision): boolean =>
        revision.arrival.at > since || (snapshot.reviewOf(revision)?.at ?? '') > since;
      const whole = new Set(catalog.revisions.filter((revision) => inUse.has(revision) || isRecent(revision)));
      const { answerDays } = policy.retention;
      const days = answerDays === undefined ? [] : log.daysBefore(before(answerDays));
      const logged = await log.revisionsRetrieved(days);
      // These lose their text and keep their record, which limits access, stops a text from coming back, or explains an answer.
      const binding = new Set([...whole].flatMap((revision) => snapshot.acceptedAfter(revision, catalog)));
      const isBinding = (revision: Revision): boolean =>
        binding.has(revision) ||
        logged.has(revision.number) ||
        revision.removal === 'withdrawn' ||
        snapshot.reviewOf(revision)?.outcome === 'rejected' ||
        catalog.historyOf(revision).at(-1) === revision;
      const revisions = catalog.revisions.flatMap((revision) => {
        if (whole.has(revision)) return [revision];
        return isBinding(revision) ? [{ ...revision, chunks: [], title: undefined }] : [];
      });

      const texts = new Set(revisions.flatMap(({ chunks }) => chunks));
      const packs = await compactPacks(snapshot, texts, manifests, workspace, write);
      const emptied = catalog.revisions.filter(
        (revision) => !whole.has(revision) && (revision.chunks.length > 0 || !isBinding(revision)),
      ).length;
      const isTidy = emptied === 0 && state.catalogs.length <= Math.ceil(revisions.length / PACK_ROWS);
      const catalogs = isTidy ? state.catalogs : await writeCatalogs(revisions, write);
      const left = rangesOf(revisions.map(({ number }) => number));
      const reviews = state.reviews
        .map((review) => ({ ...review, revisions: common(review.revisions, left) }))
        .filter((review) => review.revisions.length > 0);

      const chunks = state.packs.flatMap(({ numbers }) => numbersIn(numbers)).length - texts.size;
      const details = {
        generations: expired.map(({ number }) => number),
        revisions: emptied,
        chunks,
        answerDays: days.length,
      };
      return {
        state: { ...state, generations, catalogs, packs, reviews },
        details,
        result: { ...details, days, leftovers },
      };
    },
  );
  await log.removeDays(days);
  await store.files.remove(leftovers);
  return report;
}
