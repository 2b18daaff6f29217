import { randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { InputError } from '../../core/errors.ts';
import { show } from '../../core/explain.ts';
import { FORMAT, parsed } from '../storage/journal.ts';
import type { Disposition } from './inquiry.ts';

export const ANSWERS_FOLDER = 'answers';
const DAY_FILE = /^\d{8}\.jsonl$/;

export interface LoggedChunk {
  chunk: string;
  revision: number;
  /** From 0. */
  position: number;
}

/** The audit record of one question. */
export interface AnswerRecord {
  format: number;
  id: string;
  at: string;
  tenant?: string;
  user?: string;
  groups?: readonly string[];
  /** `refused` was no valid request, and `failed` ended in an error. */
  outcome: Disposition | 'refused' | 'failed';
  generation?: number;
  /** What limited the search. */
  filters?: { access: boolean; blocks: string[] };
  /** Both are absent where the policy leaves questions out, since a reply can give its question away. */
  question?: string;
  /** As the reader and stages gave it, also if it was then withheld. */
  reply?: string;
  retrieved: LoggedChunk[];
  /** Ids of the chunks that a reader saw, and of those that state the reply. */
  context: string[];
  cited: string[];
  decisions: { stage: string; action: string; passage?: string }[];
}

const dayOf = (time: string): string => time.slice(0, 10).replaceAll('-', '');

/** A file for each day. Any number of processes may add to it at once. */
export class AnswerLog {
  readonly #folder: string;

  constructor(root: string) {
    this.#folder = join(root, ANSWERS_FOLDER);
  }

  /** The id is random, since a counter would tell one tenant how much the others ask. */
  add(content: Omit<AnswerRecord, 'format' | 'id'>): AnswerRecord {
    const day = dayOf(content.at);
    const record = { format: FORMAT, id: `${day}-${randomBytes(6).toString('hex')}`, ...content };
    mkdirSync(this.#folder, { recursive: true });
    // In one write, and on a new line even if a killed process left half of one.
    appendFileSync(join(this.#folder, `${day}.jsonl`), `\n${JSON.stringify(record).replace(/[\u2028\u2029]/g, ' ')}`);
    return record;
  }

  /** Oldest first. A torn line is passed over: its answer never went out. */
  async *since(time = ''): AsyncGenerator<AnswerRecord> {
    for (const file of this.#files().filter((name) => name >= dayOf(time))) {
      for await (const record of this.#recordsIn(file)) if (record.at >= time) yield record;
    }
  }

  async find(id: string): Promise<AnswerRecord> {
    const file = this.#files().find((name) => String(id).startsWith(name.slice(0, 8)));
    if (file) for await (const record of this.#recordsIn(file)) if (record.id === id) return record;
    throw new InputError(`There is no answer ${show(id)} in the log.`);
  }

  async revisionsRetrieved(exceptDays: readonly string[]): Promise<Set<number>> {
    const revisions = new Set<number>();
    for (const file of this.#files().filter((name) => !exceptDays.includes(name))) {
      for await (const { retrieved } of this.#recordsIn(file))
        for (const { revision } of retrieved) revisions.add(revision);
    }
    return revisions;
  }

  daysBefore(time: string): string[] {
    return this.#files().filter((name) => name < dayOf(time));
  }

  async removeDays(files: readonly string[]): Promise<void> {
    for (const file of files) await rm(join(this.#folder, file), { force: true });
  }

  async *#recordsIn(file: string): AsyncGenerator<AnswerRecord> {
    const input = createReadStream(join(this.#folder, file));
    try {
      for await (const line of createInterface({ input })) {
        const record = line === '' ? undefined : parsed<AnswerRecord>(line);
        if (record?.id) yield record;
      }
    } finally {
      input.destroy();
    }
  }

  #files(): string[] {
    return existsSync(this.#folder)
      ? readdirSync(this.#folder)
          .filter((name) => DAY_FILE.test(name))
          .sort()
      : [];
  }
}
