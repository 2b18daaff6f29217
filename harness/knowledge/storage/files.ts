import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { remember } from '../../core/collections.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';

export const FILES_FOLDER = 'files';
const PIECE_BYTES = 1 << 20;
const FILE_NAME = /^[a-z]+-[0-9a-f]{16}\.[a-z]+$/;

/** A file that is written once, and the hash that vouches for it. */
export interface FileRef {
  name: string;
  sha256: string;
}

export class DamageError extends InputError {
  constructor(path: string, fault: string) {
    super(`The knowledge base is damaged or was edited: ${path} ${fault}. Restore that file from a backup.`);
  }
}

export function readOrDamage(path: string): Promise<Buffer> {
  return readFile(path).catch((error) => refuse(path, error));
}

function refuse(path: string, error: NodeJS.ErrnoException): never {
  if (error.code === 'ENOENT') throw new DamageError(path, 'is missing');
  throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
}

/** Through one small buffer, since fresh memory for a whole index costs more than hashing it. */
async function sha256OfFile(path: string): Promise<string> {
  const [file, hash, buffer] = [await open(path, 'r'), createHash('sha256'), Buffer.allocUnsafe(PIECE_BYTES)];
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return hash.digest('hex');
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}

export async function namesIn(folder: string): Promise<string[]> {
  return existsSync(folder) ? readdir(folder) : [];
}

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Makes new names in a folder survive a power cut. Windows cannot open a folder, and needs no such step. */
export async function flushFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

/** The immutable files of a knowledge base. Nothing is decoded until its hash has been checked. */
export class Files {
  readonly folder: string;
  readonly #decoded = new Map<string, Promise<unknown>>();

  constructor(root: string) {
    this.folder = join(root, FILES_FOLDER);
  }

  pathOf(name: string): string {
    return join(this.folder, basename(name));
  }

  /** `kind` is such as `state.json`. The name is new, so no two writers ever share a file. */
  static nameFor(kind: string): string {
    return kind.replace('.', `-${randomBytes(8).toString('hex')}.`);
  }

  async write(name: string, content: string | Uint8Array): Promise<FileRef> {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    await writeFile(this.pathOf(name), bytes, { flag: 'wx', flush: true });
    return { name, sha256: sha256(bytes) };
  }

  /** Always from the disk. */
  async verify(ref: FileRef): Promise<void> {
    const path = this.pathOf(ref.name);
    this.#requireHash(ref, await sha256OfFile(path).catch((error) => refuse(path, error)));
  }

  #requireHash({ name, sha256: expected }: FileRef, found: string): void {
    if (found !== expected) throw new DamageError(this.pathOf(name), 'does not match its hash');
  }

  read<Content>(ref: FileRef, decode: (bytes: Buffer) => Content | Promise<Content>): Promise<Content> {
    return remember(this.#decoded, ref.name, () => {
      const decoded = readOrDamage(this.pathOf(ref.name)).then((bytes) => {
        this.#requireHash(ref, sha256(bytes));
        return decode(bytes);
      });
      decoded.catch(() => this.#decoded.delete(ref.name));
      return decoded;
    }) as Promise<Content>;
  }

  json<Content>(ref: FileRef): Promise<Content> {
    return this.read(ref, (bytes) => JSON.parse(bytes.toString()));
  }

  forgetAllBut(names: ReadonlySet<string>): void {
    for (const name of this.#decoded.keys()) if (!names.has(name)) this.#decoded.delete(name);
  }

  async remove(names: Iterable<string>): Promise<void> {
    for (const name of names) await rm(this.pathOf(name), { force: true });
  }

  /** Without what others have put there, such as a file manager or a backup tool. */
  async list(): Promise<string[]> {
    return (await namesIn(this.folder)).filter((name) => FILE_NAME.test(name));
  }
}
