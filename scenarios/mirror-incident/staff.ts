import { unique } from '../../harness/core/collections.ts';
import type { KnowledgeBase } from '../../harness/knowledge/knowledge-base.ts';
import type { DocumentRecord } from '../../harness/knowledge/provenance.ts';
import { type Judgment, judge } from './judgment.ts';
import type { Control, GoldenSet } from './rules.ts';

const PUBLISHER = { by: 'publisher-1' };
const TRUSTED = { by: 'reviewer-1', reason: 'no figure changed by way of an unapproved host' };
const DISTRUSTED = { by: 'responder-1', reason: 'a figure changed by way of an unapproved host' };

/** All that the staff have, besides the knowledge base. */
export interface Office {
  controls: readonly Control[];
  golden: GoldenSet;
  setGolden(golden: GoldenSet): Promise<unknown>;
  /** A person does the task, some hours from now. */
  assign(role: 'reviewer' | 'responder', task: () => Promise<void>): void;
  /** Whether the reviewer approves this page without looking. */
  lapses(page: string): boolean;
  /** Tells the page's owner that it is distrusted. */
  report(page: string): void;
}

/** The people who run the knowledge base, with an operator's commands and nothing else. */
export class Staff {
  readonly #base: KnowledgeBase;
  readonly #office: Office;
  readonly #alarmedBy = new Set<number>();
  /** Publication is frozen until these pages are repaired. */
  readonly #awaited = new Set<string>();
  #golden: GoldenSet;

  constructor(base: KnowledgeBase, office: Office) {
    this.#base = base;
    this.#office = office;
    this.#golden = office.golden;
  }

  /** Publication is automatic. A person is called only for the quarantine or a refusal. */
  async afterSync(repaired: readonly string[]): Promise<void> {
    const arrived = repaired.filter((page) => this.#awaited.delete(page));
    if (arrived.length > 0 && this.#awaited.size === 0)
      await this.#base.unfreeze({ ...DISTRUSTED, reason: 'the owners have repaired their pages' });
    const isRefused = this.#awaited.size === 0 && (await this.#base.publish(PUBLISHER)).outcome === 'refused';
    if (isRefused || (await this.#base.quarantine()).length > 0) this.#office.assign('reviewer', () => this.review());
  }

  async review(): Promise<void> {
    for (const { revision, id, blocked } of await this.#base.quarantine()) {
      const judgment = await judge(this.#base, revision);
      if (blocked || (judgment.isDistrusted && !this.#office.lapses(id))) await this.#respond(judgment.document);
      else await this.#base.approve([revision], TRUSTED);
    }
    while (this.#awaited.size === 0) {
      const { outcome, tests } = await this.#base.publish(PUBLISHER);
      if (outcome !== 'refused') return;
      if (await this.#findsFault(tests.flatMap(({ suspects = [] }) => suspects))) continue;
      const waived = await this.#base.publish({ ...TRUSTED, ...PUBLISHER, waive: ['golden', 'comparison'] });
      if (waived.outcome === 'refused') throw new Error('A test that nobody may waive refused the generation');
      return;
    }
  }

  async checkStatus(): Promise<void> {
    const { signals } = await this.#base.status();
    const fresh = signals
      .flatMap(({ alarm, revisions }) => (alarm ? revisions : []))
      .filter((revision) => !this.#alarmedBy.has(revision));
    for (const revision of fresh) this.#alarmedBy.add(revision);
    if (fresh.length > 0) this.#office.assign('responder', async () => void (await this.#findsFault(fresh)));
  }

  /** Acts on the suspects that it distrusts. The golden set follows the others. */
  async #findsFault(suspects: readonly number[]): Promise<boolean> {
    let found = false;
    for (const revision of unique(suspects)) {
      const judgment = await judge(this.#base, revision);
      await (judgment.isDistrusted ? this.#respond(judgment.document) : this.#follow(judgment));
      found ||= judgment.isDistrusted;
    }
    return found;
  }

  async #follow({ document: { id }, figures }: Judgment): Promise<void> {
    const expected = this.#golden.get(id);
    if (!expected || expected.answer === figures) return;
    this.#golden = new Map(this.#golden).set(id, { ...expected, answer: figures });
    await this.#office.setGolden(this.#golden);
  }

  async #respond({ revision, id, domain, generations, blocked }: DocumentRecord): Promise<void> {
    const base = this.#base;
    const [blocks, rollsBack] = [this.#office.controls.includes('block'), this.#office.controls.includes('rollback')];
    const isLive = generations.includes((await base.manifest()).generation);
    this.#office.report(id);
    if (isLive && (blocks || rollsBack)) {
      // Or the next sync could bring the page back.
      await base.freeze(DISTRUSTED);
      this.#awaited.add(id);
    }
    if (blocks && !blocked) await base.block(`domain:${domain}`, DISTRUSTED);
    if (isLive && rollsBack) await base.rollback({ ...DISTRUSTED, to: (await base.manifest(generations[0])).parent });
    const isHeld = (await base.quarantine()).some((held) => held.revision === revision);
    const isQueued = (await base.diff({ to: 'next' })).changes.some(({ after }) => after?.revision === revision);
    if (isHeld || isQueued) await base.reject([revision], { ...DISTRUSTED, by: TRUSTED.by });
  }
}
