import type { Requester } from '../core/access.ts';
import { InputError } from '../core/errors.ts';
import type { PolicySource } from './administration.ts';
import { AnswerLog, type AnswerRecord } from './asking/answer-log.ts';
import type { GovernedAnswer } from './asking/ask.ts';
import { type Diff, diff, type GenerationName } from './diff.ts';
import { type BlockReport, block, note, setFrozen, unblock } from './incident.ts';
import type { IngestOptions } from './intake/delivery.ts';
import type { Documents, IngestReport } from './intake/ingest.ts';
import type { Manifest } from './manifest.ts';
import type { Status } from './monitoring/status.ts';
import type { Policy } from './policy.ts';
import { type DocumentRecord, recorderOf } from './provenance.ts';
import type { PublishOptions, PublishReport } from './publishing/publish.ts';
import { type PruneReport, prune } from './retention.ts';
import { approve, type Inspection, inspect, quarantine, reject, type Selection } from './review.ts';
import type { Acting, Reasoned } from './roles.ts';
import { type RollbackReport, rollback } from './rollback.ts';
import type { Snapshot } from './snapshot.ts';
import type { AuditEvent } from './storage/journal.ts';
import type { Verification } from './storage/store.ts';
import type { Reach, Traceback } from './traceback.ts';
import type { RemoveOptions, RestrictOptions } from './withdrawal.ts';
import type { Workspace } from './workspace.ts';

/**
 * A governed knowledge base in a folder. Any number of processes may use one at once, and each call sees the latest commit.
 * Operations that need a schema, a stage or a model are imported when first used, so that the others start quickly.
 */
export class KnowledgeBase {
  readonly #workspace: Workspace;
  readonly #release: () => Promise<void>;
  readonly #running = new Set<Promise<unknown>>();
  #closing?: Promise<void>;

  constructor(workspace: Workspace, release: () => Promise<void>) {
    this.#workspace = workspace;
    this.#release = release;
  }

  get folder(): string {
    return this.#workspace.store.folder;
  }

  /** Nothing becomes searchable until it is published. */
  ingest(documents: Documents, options: IngestOptions): Promise<IngestReport> {
    return this.#run(async (workspace) => (await import('./intake/ingest.ts')).ingest(workspace, documents, options));
  }

  quarantine(): Promise<DocumentRecord[]> {
    return this.#read(quarantine);
  }

  /** A revision's provenance, its chunks, and how it differs from the live version. */
  inspect(revision: number): Promise<Inspection> {
    return this.#read((snapshot) => inspect(snapshot, revision));
  }

  approve(revisions: Selection, acting: Reasoned): Promise<number[]> {
    return this.#run((workspace) => approve(workspace, revisions, acting));
  }

  reject(revisions: Selection, acting: Reasoned): Promise<number[]> {
    return this.#run((workspace) => reject(workspace, revisions, acting));
  }

  /** Builds the next generation, and switches to it only if its tests pass. */
  publish(options: PublishOptions): Promise<PublishReport> {
    return this.#run(async (workspace) => (await import('./publishing/publish.ts')).publish(workspace, options));
  }

  rollback(options: Reasoned & { to?: number }): Promise<RollbackReport> {
    return this.#run((workspace) => rollback(workspace, options));
  }

  ask(question: string, requester: Requester): Promise<GovernedAnswer> {
    return this.#run(async (workspace) => {
      // A first question waits for the disk and for code, and they can come at once.
      const catalog = workspace.store.read((snapshot) => snapshot.catalog());
      const [{ ask }] = await Promise.all([import('./asking/ask.ts'), workspace.engine(), catalog]);
      return ask(workspace, question, requester);
    });
  }

  /** From an answer's id to the chunks that caused it. Give the question if the log leaves it out. */
  trace(answer: string, { question }: { question?: string } = {}): Promise<Traceback> {
    return this.#read(async (snapshot) =>
      (await import('./traceback.ts')).traceAnswer(this.#workspace, snapshot, answer, question),
    );
  }

  traceSource(source: string, { tenant }: { tenant?: string } = {}): Promise<Reach> {
    return this.#read(async (snapshot) =>
      (await import('./traceback.ts')).traceSource(this.#workspace, snapshot, source, tenant),
    );
  }

  block(source: string, options: Reasoned & { tenant?: string }): Promise<BlockReport> {
    return this.#run((workspace) => block(workspace, source, options));
  }

  unblock(source: string, options: Reasoned & { tenant?: string }): Promise<void> {
    return this.#run((workspace) => unblock(workspace, source, options));
  }

  restrict(options: RestrictOptions): Promise<void> {
    return this.#run(async (workspace) => (await import('./withdrawal.ts')).restrict(workspace, options));
  }

  remove(options: RemoveOptions): Promise<void> {
    return this.#run(async (workspace) => (await import('./withdrawal.ts')).remove(workspace, options));
  }

  freeze(acting: Reasoned): Promise<void> {
    return this.#run((workspace) => setFrozen(workspace, true, acting));
  }

  unfreeze(acting: Reasoned): Promise<void> {
    return this.#run((workspace) => setFrozen(workspace, false, acting));
  }

  /** Puts `reason` in the audit log, and changes nothing else. */
  note(acting: Reasoned): Promise<void> {
    return this.#run((workspace) => note(workspace, acting));
  }

  diff({ from, to }: { from?: GenerationName; to?: GenerationName } = {}): Promise<Diff> {
    return this.#read((snapshot) => diff(snapshot, from, to));
  }

  /** A generation's manifest, the active one's by default, with the record of each document. */
  manifest(generation?: number): Promise<Manifest & { records: DocumentRecord[] }> {
    return this.#read(async (snapshot) => {
      const manifest = await (generation === undefined ? snapshot.published() : snapshot.manifest(generation));
      const [catalog, { document }] = await Promise.all([snapshot.catalog(), recorderOf(snapshot)]);
      const { embeddingModel } = manifest.retrieval;
      const records = catalog.within(manifest.revisions).map((revision) => ({ ...document(revision), embeddingModel }));
      return { ...structuredClone(manifest), records };
    });
  }

  status(): Promise<Status> {
    return this.#read(async (snapshot) => (await import('./monitoring/status.ts')).status(this.#workspace, snapshot));
  }

  /** With every default filled in, and fit to give to `setPolicy` again. */
  policy(): Promise<Omit<Policy, 'folder'>> {
    return this.#read(async ({ policy: { folder: _, ...rules } }) => structuredClone(rules));
  }

  setPolicy(policy: PolicySource, acting: Reasoned): Promise<string[]> {
    return this.#run(async (workspace) => (await import('./administration.ts')).setPolicy(workspace, policy, acting));
  }

  prune(acting: Acting): Promise<PruneReport> {
    return this.#run((workspace) => prune(workspace, acting));
  }

  /** Every change, oldest first. */
  async *audit(): AsyncGenerator<AuditEvent & { number: number }> {
    for await (const { number, at, by, role, action, details } of this.#workspace.store.journal.entries()) {
      yield { number, at, by, role, action, details };
    }
  }

  /** The audit record of every question, oldest first. */
  answers(): AsyncGenerator<AnswerRecord> {
    return new AnswerLog(this.#workspace.store.folder).since();
  }

  /** Reads the whole journal and every file from the disk, and throws at the first that is damaged. */
  verify(): Promise<Verification> {
    return this.#run(({ store }) => store.verify());
  }

  /** Lets the calls under way finish, and frees the local models. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#running).then(this.#release);
    return this.#closing;
  }

  #read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    return this.#run(({ store }) => store.read(work));
  }

  async #run<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    if (this.#closing) throw new InputError('This knowledge base has been closed.');
    const running = work(this.#workspace);
    this.#running.add(running);
    return running.finally(() => this.#running.delete(running));
  }
}
