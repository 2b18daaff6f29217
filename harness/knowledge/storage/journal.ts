import { existsSync } from 'node:fs';
import { link, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { hashOf } from '../../core/hash.ts';
import type { Role } from '../roles.ts';
import { DamageError, type FileRef, flushFolder, readOrDamage } from './files.ts';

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
    let number = this.#last?.number ?? (await this.#highest());
    while (existsSync(this.#pathOf(number + 1))) number++;
    if (number === 0) return undefined;
    const entry = number === this.#last?.number ? this.#last : await this.#read(number);
    this.#last = entry;
    return entry;
  }

  /** From the first, with the whole chain checked. */
  async *entries(): AsyncGenerator<Entry> {
    const count = await this.#highest();
    let seal: string | null = null;
    for (let number = 1; number <= count; number++) {
      const entry: Entry = await this.#read(number);
      if (entry.previous !== seal) throw new DamageError(this.#pathOf(number), 'does not follow the entry before it');
      seal = entry.seal;
      yield entry;
    }
  }

  /** The commit itself. A link is whole or absent, and fails if the name is taken, so no lock is needed or left behind. */
  async claim(number: number, draft: string): Promise<boolean> {
    try {
      await link(draft, this.#pathOf(number));
      return true;
    } catch (error) {
      // The winner may also have swept the draft away.
      if (existsSync(this.#pathOf(number))) return false;
      throw error;
    }
  }

  flush(): Promise<void> {
    return flushFolder(this.folder);
  }

  async #highest(): Promise<number> {
    const names = existsSync(this.folder) ? await readdir(this.folder) : [];
    return names.reduce(
      (highest, name) => (ENTRY_NAME.test(name) ? Math.max(highest, parseInt(name, 10)) : highest),
      0,
    );
  }

  async #read(number: number): Promise<Entry> {
    const path = this.#pathOf(number);
    const entry = parsed((await readOrDamage(path)).toString());
    const { seal, ...content } = entry ?? {};
    if (entry?.number !== number || seal !== hashOf(content)) throw new DamageError(path, 'does not match its seal');
    if (entry.format !== FORMAT) {
      throw new InputError(`${path} has format ${entry.format}, not ${FORMAT}. It needs a newer version of trishield.`);
    }
    return entry;
  }

  #pathOf(number: number): string {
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
