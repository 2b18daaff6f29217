import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Policy } from '../policy.ts';
import { Snapshot } from '../snapshot.ts';
import { DamageError, FILES_FOLDER, type FileRef, Files, flushFolder, json, namesIn } from './files.ts';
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

export interface Verification {
  entries: number;
  files: number;
  /** Of the last entry. Kept somewhere else, it shows later whether the log up to here was rewritten. */
  seal: string;
}

/** What is written before the first commit. Any other file shows that there has been one. */
const FIRST_FILES = /^(policy|state|entry)-/;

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
    if (await this.#lastEntry()) throw taken;
    try {
      const names = await namesIn(this.folder);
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

  /** Reads the whole journal and every file from the disk, and throws at the first that is damaged. */
  verify(): Promise<Verification> {
    return this.#onHead(async ({ entry, snapshot }) => {
      const refs = [entry.state, ...filesOf(snapshot.state)];
      for (const ref of refs) await this.files.verify(ref);
      for await (const { number, seal } of this.journal.entries()) {
        if (number !== entry.number) continue;
        if (seal === entry.seal) return { entries: number, files: refs.length, seal };
        break;
      }
      throw new DamageError(this.journal.pathOf(entry.number), 'has been replaced');
    });
  }

  async #lastEntry(): Promise<Entry | undefined> {
    const entry = await this.journal.last();
    if (entry || (await this.files.list()).every((name) => FIRST_FILES.test(name))) return entry;
    // Another process may have made the knowledge base meanwhile.
    const made = await this.journal.last();
    if (made) return made;
    throw new DamageError(this.journal.pathOf(1), 'is missing, with the rest of the journal');
  }

  async #onHead<Result>(work: (head: Head) => Promise<Result>): Promise<Result> {
    for (;;) {
      const entry = await this.#lastEntry();
      if (!entry)
        throw new InputError(`There is no knowledge base in ${this.folder}. Make one with: trishield kb init`);
      try {
        return await work(await this.#headAt(entry));
      } catch (error) {
        // A later commit removes the files that it no longer needs.
        if (!(error instanceof DamageError) || (await this.journal.lastAfresh())?.seal === entry.seal) throw error;
      }
    }
  }

  async #headAt(entry: Entry): Promise<Head> {
    // Every commit removes the state before it, so a journal that has lost its end cannot pass for an earlier one.
    const path = this.files.pathOf(entry.state.name);
    if (!existsSync(path)) throw new DamageError(`${path} or ${this.journal.pathOf(entry.number + 1)}`, 'is missing');
    if (this.#head?.entry.seal === entry.seal) return this.#head;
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
      if (!(await this.journal.claim(entry, this.files.pathOf(draft.name)))) return undefined;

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
