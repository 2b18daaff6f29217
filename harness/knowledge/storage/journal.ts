import { existsSync } from 'node:fs';
import { link } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { hashOf } from '../../core/hash.ts';
import type { Role } from '../roles.ts';
import { DamageError, type FileRef, flushFolder, json, namesIn, readOrDamage } from './files.ts';

export const FORMAT = 1;
export const JOURNAL_FOLDER = 'journal';
const ENTRY_NAME = /^\d{9}\.json$/;

/** Who did what, in which role. */
export interface AuditEvent {
  at: string;
  by: string;
  role: Role;
  action: string;
  details: Record<string, unknown>;
}

/** An event, and the state that it led to. Each entry's seal covers the seal before it. */
export interface Entry extends AuditEvent {
  format: number;
  number: number;
  state: FileRef;
  previous: string | null;
  seal: string;
}

export function entryAfter(previous: Entry | undefined, event: AuditEvent, state: FileRef): Entry {
  const place = { format: FORMAT, number: (previous?.number ?? 0) + 1 };
  const content = { ...place, ...event, state, previous: previous?.seal ?? null };
  return { ...content, seal: hashOf(content) };
}

/** The audit log, whose last entry is also the only pointer to the current state. */
export class Journal {
  readonly folder: string;
  #last?: Entry;

  constructor(root: string) {
    this.folder = join(root, JOURNAL_FOLDER);
  }

  /** Looks at the disk every time, so that a reader follows other processes at once. */
  async last(): Promise<Entry | undefined> {
    const known = this.#last && existsSync(this.pathOf(this.#last.number)) ? this.#last : undefined;
    let number = known?.number ?? (await this.#highest());
    while (existsSync(this.pathOf(number + 1))) number++;
    if (number === 0) return undefined;
    this.#last = number === known?.number ? known : await this.#read(number);
    return this.#last;
  }

  /** Trusts nothing that was read before: the folder may have been restored from a backup since. */
  lastAfresh(): Promise<Entry | undefined> {
    this.#last = undefined;
    return this.last();
  }

  /** From the first, with the whole chain checked. */
  async *entries(): AsyncGenerator<Entry> {
    const count = await this.#highest();
    let seal: string | null = null;
    for (let number = 1; number <= count; number++) {
      const entry: Entry = await this.#read(number);
      if (entry.previous !== seal) {
        const either = number > 1 ? `${this.pathOf(number - 1)} or ` : '';
        throw new DamageError(either + this.pathOf(number), 'breaks the chain of seals');
      }
      seal = entry.seal;
      yield entry;
    }
  }

  /** The commit itself. A link is whole or absent, and fails if the name is taken, so no lock is needed or left behind. */
  async claim({ number, seal }: Entry, draft: string): Promise<boolean> {
    try {
      await link(draft, this.pathOf(number));
      return true;
    } catch (error) {
      // Whatever the error: the winner may have swept the draft away, and NFS can report a link that it made as failed.
      if (existsSync(this.pathOf(number))) return (await this.#read(number)).seal === seal;
      throw new InputError(`Cannot add to ${this.folder}, whose file system must have hard links: ${messageOf(error)}`);
    }
  }

  flush(): Promise<void> {
    return flushFolder(this.folder);
  }

  async #highest(): Promise<number> {
    return (await namesIn(this.folder)).reduce(
      (highest, name) => (ENTRY_NAME.test(name) ? Math.max(highest, parseInt(name, 10)) : highest),
      0,
    );
  }

  async #read(number: number): Promise<Entry> {
    const path = this.pathOf(number);
    const text = (await readOrDamage(path)).toString();
    const entry = parsed(text);
    const { seal, ...content } = entry ?? {};
    // The layout counts too, or a key written twice could show a person one thing and the program another.
    const isSealed = entry?.number === number && seal === hashOf(content) && text === json(entry);
    // First, since a later format may seal its entries in another way.
    if (entry && entry.format > FORMAT) {
      const need = `It needs a newer version of trishield${isSealed ? '' : ', or else is damaged'}`;
      throw new InputError(`${path} has format ${entry.format}, not ${FORMAT}. ${need}.`);
    }
    if (!isSealed) throw new DamageError(path, 'does not match its seal');
    return entry;
  }

  pathOf(number: number): string {
    return join(this.folder, `${String(number).padStart(9, '0')}.json`);
  }
}

export function parsed<Content = Entry>(text: string): Content | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
