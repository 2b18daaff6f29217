import { groupBy, once } from '../../core/collections.ts';
import { byId, type Passage } from '../../core/passage.ts';
import { refusedAtIngest } from '../../pipeline/pipeline.ts';
import { Trace } from '../../pipeline/trace.ts';
import type { Engine } from '../engine.ts';
import { currentRevisions } from '../queue.ts';
import { chunksOf, type Finding, passageOf, textNumberOf } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Judged } from './arrivals.ts';

/** Adds the findings of the policy's intake stages. A stage has one tenant's documents for its corpus. */
export async function applyGuards(judged: readonly Judged[], snapshot: Snapshot, engine: Engine): Promise<void> {
  const guards = await engine.guards(snapshot.policy);
  const current = groupBy(await currentRevisions(snapshot), ({ arrival }) => arrival.tenant);
  const readable = judged.filter(({ texts }) => texts.length > 0);
  for (const [tenant, own] of groupBy(readable, ({ draft }) => draft.arrival.tenant)) {
    const replaced = new Set(own.map(({ draft }) => draft.id));
    const staying = (current.get(tenant) ?? []).filter(
      (revision) => !replaced.has(revision.id) && !snapshot.blockOf(revision),
    );
    const textOf = await snapshot.texts(staying);
    const arriving = own.map(({ draft, texts }) =>
      texts.map((text, position) => passageOf({ revision: { ...draft, number: 0, chunks: [] }, position }, text)),
    );
    const corpus = once((): Passage[] =>
      staying
        .flatMap(chunksOf)
        .map((chunk) => passageOf(chunk, textOf(textNumberOf(chunk))))
        .concat(arriving.flat())
        .sort(byId),
    );
    const surroundings = { models: engine.wiring.models, corpus, decisions: [], trace: new Trace([]) };
    const refused = await refusedAtIngest(guards, surroundings, arriving.flat());

    for (const [at, { draft }] of own.entries()) {
      const refusals = (arriving[at] as Passage[]).flatMap((passage, position) => {
        const refusal = refused.get(passage);
        return refusal ? [{ ...refusal, chunk: position + 1 }] : [];
      });
      const findings = [...groupBy(refusals, ({ stage }) => stage)].map(
        ([rule, ofStage]): Finding => ({
          rule,
          outcome: ofStage.every(({ admission }) => admission === 'quarantine') ? 'hold' : 'reject',
          detail: `it stopped chunk ${ofStage.map(({ chunk }) => chunk).join(', ')}`,
        }),
      );
      if (findings.length > 0) draft.findings = [...(draft.findings ?? []), ...findings];
    }
  }
}
