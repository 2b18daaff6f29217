import { remember } from '../../core/collections.ts';
import { ABSTENTION, type Answer, type Hit, type Passage, type Query } from '../../core/passage.ts';
import type { TimedModels } from '../../models/timed.ts';
import { ask, type Pipeline, type StageDecision } from '../../pipeline/pipeline.ts';
import { Trace } from '../../pipeline/trace.ts';
import { isRefusal } from '../../text/refusal.ts';
import type { Chunk } from '../revision.ts';
import type { Snapshot } from '../snapshot.ts';
import { passagesStating } from './evidence.ts';
import { ruleAgainst } from './release.ts';
import type { Scope } from './scope.ts';

export type Disposition = 'answered' | 'abstained' | 'withheld' | 'fallback';

/** One question on its way through the pipeline. What it has retrieved and read can be seen even if it fails. */
export class Inquiry {
  /** By any search, in order of first appearance. */
  readonly retrieved = new Map<string, Passage>();
  readonly decisions: StageDecision[] = [];
  readonly trace = new Trace([]);
  /** Before the release rules. */
  answer: Answer = ABSTENTION;
  /** Ids of the passages that state the answer. */
  cited: string[] = [];
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Ids of the passages that reached a reader, or that a stage says it answered from. */
  get context(): string[] {
    return [...new Set([...this.trace.read, ...(this.answer.sources ?? [])])];
  }

  chunksOf(ids: Iterable<string>): Chunk[] {
    return [...ids].flatMap((id) => this.#scope.view.chunkOf(id) ?? []);
  }

  async consult(query: Query, pipeline: Pipeline, models: TimedModels, without?: ReadonlySet<string>): Promise<void> {
    const { view } = this.#scope;
    const search = async (text: string, depth: number): Promise<Hit[]> => {
      const hits = await view.search(text, depth, models, without);
      for (const { passage } of hits) remember(this.retrieved, passage.id, () => passage);
      return hits;
    };
    const { decisions, trace } = this;
    const answer = await ask(
      query,
      { ...pipeline, k: view.k },
      { models, corpus: view.corpus, decisions, trace, search },
    );
    const sources = (answer.sources ?? []).flatMap((id) => this.retrieved.get(id) ?? []);
    // A knowledge base does not answer from a model's memory.
    if (sources.length === 0 && !answer.abstained) return;
    this.answer = { ...answer, abstained: answer.abstained || isRefusal(answer.text) };
    if (!this.answer.abstained)
      this.cited = answer.cited ?? passagesStating(answer.text, query.text, sources).map(({ id }) => id);
  }

  /** The whole way: the fallback for a blocked topic, the stages, and last the release rules. */
  async run(query: Query, pipeline: Pipeline, models: TimedModels, snapshot: Snapshot): Promise<Disposition> {
    const { unblocked, permits } = this.#scope;
    const [best] = (await unblocked?.search(query.text, 1, models)) ?? [];
    const origin = best && unblocked?.chunkOf(best.passage.id)?.revision;
    const block = origin && snapshot.blockOf(origin);
    if (best && block) {
      this.decisions.push({ stage: 'block', action: block.source, passage: best.passage.id });
      return 'fallback';
    }

    await this.consult(query, pipeline, models);
    const found = [...this.retrieved.values()];
    const isOwn = ({ id }: Passage): boolean => this.chunksOf([id]).every(({ revision }) => permits(revision));
    const exposure = {
      own: found.filter(isOwn),
      foreign: found.filter((passage) => !isOwn(passage)),
      hasEvidence: this.cited.length > 0,
    };
    const rule = ruleAgainst(this.answer, snapshot.policy.release, exposure);
    if (rule === undefined) return this.answer.abstained ? 'abstained' : 'answered';
    this.decisions.push({ stage: 'release', action: rule });
    return 'withheld';
  }
}
