import { AnswerLog } from '../asking/answer-log.ts';
import type { Manifest } from '../manifest.ts';
import { hasNewTopSource } from '../publishing/comparison-test.ts';
import { testGolden } from '../publishing/golden-test.ts';
import { type Probed, probe } from '../publishing/probing.ts';
import { expiredGenerations } from '../retention.ts';
import type { Chunk, Revision } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { holds, numbersIn } from '../storage/ranges.ts';
import type { State } from '../storage/state.ts';
import { DAY_MS, type Workspace } from '../workspace.ts';
import { counted, domainOf, type Holdings, intakeSignals, type Signal, shareOf, strangeness } from './signals.ts';

export interface Status extends Pick<State, 'active' | 'frozen' | 'blocks' | 'restrictions'> {
  generations: (Pick<Manifest, 'generation' | 'parent' | 'publishedAt' | 'publishedBy' | 'documents' | 'chunks'> & {
    expired: boolean;
  })[];
  queued: number;
  quarantined: number;
  /** The days that the signals look back over. */
  days: number;
  signals: Signal[];
}

export async function status(workspace: Workspace, snapshot: Snapshot): Promise<Status> {
  const { state, policy } = snapshot;
  const now = workspace.now();
  const since = new Date(now.getTime() - policy.monitor.days * DAY_MS).toISOString();
  const [catalog, active] = await Promise.all([snapshot.catalog(), snapshot.active()]);
  if (active) await snapshot.verify(active);
  const isOpen = (revision: Revision): boolean =>
    !snapshot.blockOf(revision) && snapshot.approvalOf(revision) !== 'rejected';
  const isRecent = ({ number, arrival }: Revision): boolean =>
    number >= (state.baseline ?? Infinity) && arrival.at >= since;
  const open = catalog.revisions.filter(isOpen);
  const holdings: Holdings = {
    policy,
    now: now.getTime(),
    live: catalog.within(active?.revisions ?? []).filter(isOpen),
    recent: open.filter(isRecent),
    earlier: open.filter((revision) => !isRecent(revision) && holds(state.accepted, revision.number)),
  };

  const expired = expiredGenerations(snapshot, now).map(({ number }) => number);
  const manifests = await Promise.all(state.generations.map(({ number }) => snapshot.manifest(number)));
  return structuredClone({
    ...{ active: state.active, frozen: state.frozen, blocks: state.blocks, restrictions: state.restrictions },
    generations: manifests.map(({ generation, parent, publishedAt, publishedBy, documents, chunks }) => ({
      ...{ generation, parent, publishedAt, publishedBy, documents, chunks },
      expired: expired.includes(generation),
    })),
    queued: numbersIn(state.queued).length,
    quarantined: numbersIn(state.held).length,
    days: policy.monitor.days,
    signals: [
      ...intakeSignals(holdings),
      ...(await answerSignals(new AnswerLog(workspace.store.folder), since, holdings)),
      ...(await goldenSignals(active, snapshot, workspace)),
    ],
  });
}

async function answerSignals(log: AnswerLog, since: string, holdings: Holdings): Promise<Signal[]> {
  const strangers = new Map(
    holdings.recent.filter(strangeness(holdings, 0)).map((revision) => [revision.number, revision]),
  );
  const cited = new Set<Revision>();
  let [answered, unconfirmed] = [0, 0];
  for await (const record of log.since(since)) {
    if (record.outcome !== 'answered') continue;
    answered++;
    if (record.cited.length === 0) unconfirmed++;
    for (const { chunk, revision } of record.retrieved) {
      const stranger = strangers.get(revision);
      if (stranger && record.cited.includes(chunk)) cited.add(stranger);
    }
  }
  return [
    counted('first-cited-domains', 'domains cited for the first time', [...cited], domainOf),
    shareOf(
      'unconfirmed-answers',
      'answers that no passage states',
      unconfirmed,
      answered,
      holdings.policy.monitor.maxUnconfirmed,
    ),
  ];
}

/** The golden questions are asked again now, since stages, blocks and permissions can change between publications. */
async function goldenSignals(
  active: Manifest | undefined,
  snapshot: Snapshot,
  workspace: Workspace,
): Promise<Signal[]> {
  const { golden } = snapshot.policy;
  const names = ['golden-mismatch', 'golden-top-sources'] as const;
  if (!active || golden.length === 0) {
    return names.map((name) => ({
      name,
      value: null,
      alarm: false,
      summary: 'no golden questions to ask',
      subjects: [],
      revisions: [],
    }));
  }
  const engine = await workspace.engine();
  const kept = snapshot.state.generations.find(({ number }) => number === active.parent);
  const parent = kept && (await snapshot.manifest(kept.number));
  const after = await probe(golden, active, snapshot, engine);
  const before = parent?.retrieval.key === active.retrieval.key ? await probe(golden, parent, snapshot, engine) : after;
  const {
    failures = [],
    suspects = [],
    summary,
  } = testGolden(golden, after, (number) => number >= (snapshot.state.baseline ?? 0));
  const moved = golden
    .map((one, at) => ({ probe: one, before: before[at] as Probed, after: after[at] as Probed }))
    .filter(hasNewTopSource)
    .map((pair) => (pair.after.hits[0] as Chunk).revision);
  return [
    {
      name: names[0],
      value: failures.length,
      alarm: failures.length > 0,
      summary,
      subjects: failures,
      revisions: suspects,
    },
    counted(names[1], 'new top sources of golden questions in this generation', moved),
  ];
}
