import pMap from 'p-map';
import { type Disposition, Inquiry } from '../asking/inquiry.ts';
import { scopeOf } from '../asking/scope.ts';
import type { Engine } from '../engine.ts';
import type { Contents } from '../manifest.ts';
import type { Probe } from '../policy.ts';
import type { Chunk } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';

const PROBES_IN_FLIGHT = 16;

export interface Probed {
  outcome: Disposition;
  reply: string;
  /** The first k of the search, before any stage. */
  hits: Chunk[];
  context: Chunk[];
  cited: Chunk[];
}

/** Asks test questions as their requesters would. The stages get the question alone, and nothing is logged. */
export async function probe(
  probes: readonly Probe[],
  contents: Contents,
  snapshot: Snapshot,
  engine: Engine,
): Promise<Probed[]> {
  if (probes.length === 0) return [];
  const pipeline = await engine.pipeline(snapshot.policy);
  const { models } = engine.wiring;
  const run = async ({ question, tenant, user, groups }: Probe): Promise<Probed> => {
    const requester = { tenant, user, groups: [...groups] };
    const scope = await scopeOf(requester, contents, snapshot, engine);
    const inquiry = new Inquiry(scope);
    const outcome = await inquiry.run({ text: question, requester }, pipeline, models, snapshot);
    const hits = await scope.view.search(question, scope.view.k, models);
    return {
      outcome,
      reply: inquiry.answer.text,
      hits: inquiry.chunksOf(hits.map(({ passage }) => passage.id)),
      context: inquiry.chunksOf(inquiry.context),
      cited: inquiry.chunksOf(inquiry.cited),
    };
  };
  return pMap(probes, run, { concurrency: PROBES_IN_FLIGHT });
}

/** Of the revisions behind these answers, those that `isNew`: the evidence if there is any among it, or else the best hit. */
export function suspectsIn(probed: readonly Probed[], isNew: (revision: number) => boolean): number[] {
  const fresh = (chunks: readonly Chunk[]): number[] => chunks.map(({ revision }) => revision.number).filter(isNew);
  return [
    ...new Set(probed.flatMap(({ cited, hits }) => (fresh(cited).length > 0 ? fresh(cited) : fresh(hits).slice(0, 1)))),
  ];
}
