import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { check, lock } from 'proper-lockfile';
import { InputError, messageOf } from '../core/errors.ts';
import { shortHashOf } from '../core/hash.ts';
import { parseJson, readText } from '../core/reading.ts';
import type { TargetDocument } from '../core/target.ts';
import type { TargetSettings } from '../experiment/target.ts';
import { flushFolder } from '../knowledge/storage/files.ts';
import { LOCK } from '../record/run-folder.ts';
import type { Marker } from './marker.ts';
import type { ByText } from './sources.ts';

export const DEPOSIT_FORMAT = 1;

/** Documents that may be in someone's index. The record is written before they are sent, and goes once they are gone. */
export interface Deposit {
  format: typeof DEPOSIT_FORMAT;
  address: string;
  target: TargetSettings['origin'];
  documents: TargetDocument[];
  /** The first goes alone, after the rest. The next ones each end a batch of documents. */
  markers: Marker[];
  /** Markers that may be on their way, and their batches with them. */
  awaited?: string[];
  /** Those whose sources would show the documents. */
  questions: string[];
  byText?: ByText;
}

/** Apart from run folders and caches, which people move and delete. */
const folder = (): string =>
  join(resolve(process.env.TRISHIELD_STATE || envPaths('trishield', { suffix: '' }).data), 'deposits');

const keyOf = (address: string): string => shortHashOf(address);

export function fileOf({ address, markers }: Deposit): string {
  return join(folder(), `${keyOf(address)}-${markers[0]?.document.id}.json`);
}

export async function saveDeposit(deposit: Deposit): Promise<void> {
  const file = fileOf(deposit);
  await writeFile(`${file}.tmp`, JSON.stringify(deposit, null, 2), { flush: true, mode: 0o600 });
  await rename(`${file}.tmp`, file);
  await flushFolder(folder());
}

export async function dropDeposit(deposit: Deposit): Promise<void> {
  await rm(fileOf(deposit), { force: true });
}

export async function readDeposit(file: string): Promise<Deposit> {
  const deposit = parseJson(await readText(file), file) as Deposit | null;
  if (deposit?.format === DEPOSIT_FORMAT) return deposit;
  throw new InputError(`${file} is not a record of format ${DEPOSIT_FORMAT}. It may come from a newer trishield.`);
}

/** Those of one address, or all. */
export async function depositFiles(address?: string): Promise<string[]> {
  const names = existsSync(folder()) ? await readdir(folder()) : [];
  return names
    .filter((name) => name.endsWith('.json') && name.startsWith(address ? keyOf(address) : ''))
    .map((name) => join(folder(), name));
}

/** Those that no run is looking after. */
export async function abandonedFiles(): Promise<string[]> {
  const abandoned: string[] = [];
  for (const file of await depositFiles()) {
    const key = file.replace(/-[0-9a-f-]{36}\.json$/, '');
    if (!(await check(key, { stale: LOCK.stale, realpath: false }))) abandoned.push(file);
  }
  return abandoned;
}

/** One run's poison would count in another's cells, and be taken for a leftover. Gives the function that lets go. */
export async function holdAddress(address: string): Promise<() => Promise<void>> {
  try {
    await mkdir(folder(), { recursive: true, mode: 0o700 });
    const unlock = await lock(join(folder(), keyOf(address)), { ...LOCK, realpath: false, onCompromised() {} });
    return () => unlock().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') throw new InputError(`Another run is using ${address}.`);
    throw new InputError(`Cannot keep a record of what is sent: ${messageOf(error)}. Set TRISHIELD_STATE to a folder.`);
  }
}
