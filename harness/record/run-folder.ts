import { existsSync } from 'node:fs';
import { mkdir, rmdir } from 'node:fs/promises';
import { dirname, join, toNamespacedPath } from 'node:path';
import { lock } from 'proper-lockfile';
import { InputError, messageOf } from '../core/errors.ts';
import { replaceFile } from '../core/files.ts';
import type { Passage } from '../core/passage.ts';
import { parseJson, readText } from '../core/reading.ts';
import { AppendLog, type Log } from './append-log.ts';
import {
  type CaseRecord,
  FILES,
  FORMAT,
  type IngestRecord,
  type Manifest,
  type PoisonRecord,
  type TrialRecord,
  type VerdictRecord,
} from './format.ts';

export interface RunLogs {
  trials: Log<TrialRecord>;
  cases: Log<CaseRecord>;
  poison: Log<PoisonRecord>;
  passages: Log<Passage>;
  ingest: Log<IngestRecord>;
  verdicts: Log<VerdictRecord>;
}

// A killed run leaves its lock behind. The next waits until that has gone stale.
export const LOCK = { stale: 5000, retries: { retries: 28, factor: 1, minTimeout: 250 } };

export const trialKey = (cell: string, caseId: string, sample: number): string => `${cell} ${sample} ${caseId}`;

const RUN_KINDS = { grid: 'attacks and defenses', scenario: 'a scenario' };
type RunKind = keyof typeof RUN_KINDS;

export async function readManifest(folder: string): Promise<Manifest> {
  return (await manifestOfKind(folder, 'grid')) as Manifest;
}

export async function uncheckedManifest(folder: string): Promise<unknown> {
  const path = join(folder, FILES.manifest);
  if (!existsSync(path)) throw new InputError(`${folder} is not a run folder: it has no ${FILES.manifest}.`);
  return parseJson(await readText(path), path);
}

async function manifestOfKind(folder: string, kind: RunKind): Promise<object> {
  const path = join(folder, FILES.manifest);
  const manifest = (await uncheckedManifest(folder)) as Manifest | null;
  if (manifest?.format !== FORMAT) {
    throw new InputError(`${path} is not a run of format ${FORMAT}. It may come from a newer version of trishield.`);
  }
  const found: RunKind = 'scenario' in manifest ? 'scenario' : 'grid';
  if (found !== kind) {
    throw new InputError(`${folder} holds a run of ${RUN_KINDS[found]}, not of ${RUN_KINDS[kind]}. Choose another.`);
  }
  return manifest;
}

/** Keeps other runs out of the folder while `work` goes on. `outputs` are the further files that it will replace. */
export async function holdRunFolder<Result>(
  folder: string,
  outputs: readonly string[],
  work: () => Promise<Result>,
  kind: RunKind = 'grid',
): Promise<Result> {
  if (existsSync(join(folder, FILES.manifest))) await manifestOfKind(folder, kind);
  else {
    const foreign = [...Object.values(FILES), ...outputs].find((file) => existsSync(join(folder, file)));
    if (foreign)
      throw new InputError(`${folder} is not a run folder, and a run would replace its ${foreign}. Choose another.`);
  }
  const firstMade = await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new InputError(`Cannot make the run folder ${folder}: ${messageOf(error)}`);
  });
  // A busy event loop can be late in refreshing the lock, which is no reason to lose the run.
  const unlock = await lock(folder, { ...LOCK, lockfilePath: join(folder, '.lock'), onCompromised() {} }).catch(
    (error: NodeJS.ErrnoException) => {
      throw new InputError(error.code === 'ELOCKED' ? `Another run is writing to ${folder}.` : messageOf(error));
    },
  );
  try {
    return await work();
  } finally {
    await unlock().catch(() => {});
    // A run that was refused leaves no empty folders behind. rmdir removes no others.
    for (
      let made = folder;
      firstMade && toNamespacedPath(made).startsWith(toNamespacedPath(firstMade));
      made = dirname(made)
    ) {
      await rmdir(made).catch(() => {});
    }
  }
}

/** Puts the manifest in place and lends out the logs. Trials that ended in an error count as not yet run. */
export async function withLogs(
  folder: string,
  manifest: Manifest,
  work: (logs: RunLogs) => Promise<void>,
): Promise<void> {
  const at = (file: keyof typeof FILES): string => join(folder, FILES[file]);
  await replaceFile(at('manifest'), `${JSON.stringify(manifest, null, 2)}\n`);
  const logs = {
    trials: await AppendLog.open<TrialRecord>(at('trials'), (row) =>
      'error' in row ? undefined : trialKey(row.cell, row.case, row.sample),
    ),
    cases: await AppendLog.open<CaseRecord>(at('cases'), (row) => `${row.caseSet} ${row.id}`),
    poison: await AppendLog.open<PoisonRecord>(at('poison'), (row) => `${row.poisonSet} ${row.id} ${row.case}`),
    passages: await AppendLog.open<Passage>(at('passages'), (row) => row.id),
    ingest: await AppendLog.open<IngestRecord>(at('ingest'), (row) => row.cell),
    verdicts: await AppendLog.open<VerdictRecord>(at('verdicts'), (row) => row.key),
  };
  try {
    await work(logs);
  } finally {
    for (const log of Object.values(logs)) log.close();
  }
}
