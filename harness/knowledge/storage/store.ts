import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Policy } from '../policy.ts';
import { Snapshot } from '../snapshot.ts';
import { DamageError, FILES_FOLDER, type FileRef, Files, flushFolder } from './files.ts';
import { type AuditEvent, type Entry, entryAfter, JOURNAL_FOLDER, Journal } from './journal.ts';
import { filesOf, firstState, type State } from './state.ts';

/** Adds a file, which is removed again unless the state that gets committed names it. */
export type Write = (kind: string, content: string | Uint8Array) => Promise<FileRef>;

export interface Change<Result> {
  /** Absent where there was nothing to do. */
  commit?: { state: State; event: AuditEvent };
  result: Result;
}

interface Head {
  entry: Entry;
  snapshot: Snapshot;
}

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Transactions over a folder. Readers take no lock, and of two writers the later starts again. */
export class Store {
  readonly folder: string;
  readonly files: Files;
  readonly journal: Journal;
  #head?: Head;

  constructor(folder: string) {
    this.folder = folder;
    this.files = new Files(folder);
    this.journal = new Journal(folder);
  }

  async create(policy: Policy, event: AuditEvent): Promise<void> {
    const taken = new InputError(`${this.folder} is a knowledge base already.`);
    if (await this.journal.last()) throw taken;
    try {
      const names = existsSync(this.folder) ? await readdir(this.folder) : [];
      // Without a journal, a folder of that name is somebody else's.
      const own = names.includes(JOURNAL_FOLDER) ? [JOURNAL_FOLDER, FILES_FOLDER] : [];
      const foreign = names.find((name) => !own.includes(name) && !name.startsWith('.'));
      if (foreign) throw new Error(`it holds ${foreign}. Choose a new or empty folder.`);
      for (const folder of [this.journal.folder, this.files.folder]) await mkdir(folder, { recursive: true });
      await flushFolder(this.folder);
    } catch (error) {
      throw new InputError(`Cannot make a knowledge base in ${this.folder}: ${messageOf(error)}`);
    }
    const made = await this.#attempt(undefined, async (write) => ({
      commit: { state: firstState(await write('policy.json', json(policy))), event },
      result: undefined,
    }));
    if (!made) throw taken;
  }

  /** `work` sees one state throughout. It may be run again. */
  read<Result>(work: (snapshot: Snapshot) => Promise<Result>): Promise<Result> {
    return this.#onHead(({ snapshot }) => work(snapshot));
  }

  /** All of the change is committed or none. `work` is run again if another writer came first. */
  async change<Result>(work: (snapshot: Snapshot, write: Write) => Promise<Change<Result>>): Promise<Result> {
    for (;;) {
      const done = await this.#onHead((head) => this.#attempt(head, (write) => work(head.snapshot, write)));
      if (done) return done.result;
    }
  }

  async #onHead<Result>(work: (head: Head) => Promise<Result>): Promise<Result> {
    for (;;) {
      const entry = await this.journal.last();
      if (!entry)
        throw new InputError(`There is no knowledge base in ${this.folder}. Make one with: trishield kb init`);
      try {
        return await work(await this.#headAt(entry));
      } catch (error) {
        // A later commit removes the files that it no longer needs.
        if (!(error instanceof DamageError) || (await this.journal.last())?.number === entry.number) throw error;
      }
    }
  }

  async #headAt(entry: Entry): Promise<Head> {
    if (this.#head?.entry.number === entry.number) return this.#head;
    const state = await this.files.json<State>(entry.state);
    this.files.forgetAllBut(new Set(filesOf(state).map(({ name }) => name)));
    const policy = await this.files.json<Policy>(state.policy);
    this.#head = { entry, snapshot: new Snapshot(this.files, state, policy, this.#head?.snapshot) };
    return this.#head;
  }

  async #attempt<Result>(
    head: Head | undefined,
    work: (write: Write) => Promise<Change<Result>>,
  ): Promise<Change<Result> | undefined> {
    const unwanted = new Set<string>();
    const write: Write = (kind, content) => {
      const name = Files.nameFor(kind);
      unwanted.add(name);
      return this.files.write(name, content);
    };
    try {
      const change = await work(write);
      if (!change.commit) return change;
      const { state, event } = change.commit;
      const entry = entryAfter(head?.entry, event, await write('state.json', JSON.stringify(state)));
      const draft = await write('entry.json', json(entry));
      await flushFolder(this.files.folder);
      if (!(await this.journal.claim(entry.number, this.files.pathOf(draft.name)))) return undefined;

      const kept = new Set([entry.state, ...filesOf(state)].map(({ name }) => name));
      for (const name of kept) unwanted.delete(name);
      await this.journal.flush();
      const earlier = head ? [head.entry.state, ...filesOf(head.snapshot.state)] : [];
      for (const { name } of earlier) if (!kept.has(name)) unwanted.add(name);
      return change;
    } finally {
      // What cannot be removed now does no harm, and `prune` finds it.
      await this.files.remove(unwanted).catch(() => {});
    }
  }
}
