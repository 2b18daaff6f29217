import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Component } from '../core/component.ts';
import { messageOf } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import type { Progress } from '../core/progress.ts';
import { Registry } from '../core/registry.ts';
import { check } from '../experiment/check.ts';
import { ExperimentFields } from '../experiment/fields.ts';
import { withPlugins } from '../experiment/plugins.ts';
import { objectSource } from '../experiment/source.ts';
import { type TargetSettings, targetSchema } from '../experiment/target.ts';
import { Connection } from './connection.ts';
import { type Deposit, depositFiles, dropDeposit, fileOf, holdAddress, readDeposit } from './deposits.ts';
import { http } from './http.ts';
import { shielded } from './interruption.ts';
import { Leftover, withdraw } from './withdrawal.ts';

/** Removes what earlier runs left at the address, which the caller holds. */
export async function recoverAt(current: Connection, progress: Progress): Promise<void> {
  await eachOf(await depositFiles(current.address), async (file) =>
    recover(await readDeposit(file), progress, current),
  );
}

/** Removes what the records name, or all that any run left. Gives the number of records. */
export async function cleanUp(files: readonly string[], progress: Progress): Promise<number> {
  const wanted = files.length > 0 ? files : await depositFiles();
  await eachOf(wanted, async (file) => {
    const release = await holdAddress((await readDeposit(file)).address);
    try {
      // Its run may have ended meanwhile.
      if (existsSync(file)) await recover(await readDeposit(file), progress);
    } finally {
      await release();
    }
  });
  return wanted.length;
}

/** One that fails keeps none of the others from being removed. */
async function eachOf(files: readonly string[], remove: (file: string) => Promise<void>): Promise<void> {
  const faults: unknown[] = [];
  for (const file of files) await remove(file).catch((error: unknown) => faults.push(error));
  if (faults.length > 1) throw new Error(faults.map(messageOf).join('\n\n'));
  if (faults.length > 0) throw faults[0];
}

async function recover(deposit: Deposit, progress: Progress, current?: Connection): Promise<void> {
  const { documents, markers, address } = deposit;
  progress.note(`Removing ${documents.length + markers.length} documents that an earlier run left in ${address}`);
  const connection = await connectionFor(deposit, progress, current).catch((error: unknown) => {
    throw new Leftover(deposit, messageOf(error));
  });
  try {
    await shielded(async ({ hurry }) => {
      await withdraw(connection, deposit, { indexed: false, awaited: deposit.awaited, hurry });
      await dropDeposit(deposit);
    });
  } finally {
    if (connection !== current) await connection.close();
  }
}

/**
 * Poison goes out by the settings that put it in, since others may lead to another collection at the same address.
 * Those had removed a marker before. A marker that is left alone may mean that they were wrong, and have been mended.
 */
async function connectionFor(deposit: Deposit, progress: Progress, current?: Connection): Promise<Connection> {
  if (current && deposit.documents.length === 0) return current;
  const { written, folder } = deposit.target;
  const own = current?.settings.chosen.component;
  const known: Component[] = [...new Set([http, ...(own ? [own] : [])])];
  const recorded: TargetSettings = await withPlugins(known, (components) => {
    const fields = new ExperimentFields(new Registry(components), (path) => resolve(folder, path));
    return check(targetSchema(fields), objectSource(written, fileOf(deposit)));
  });
  if (current && hashOf(recorded.chosen.parameters) === hashOf(current.settings.chosen.parameters)) return current;
  return Connection.open({ ...(current?.settings ?? recorded), chosen: recorded.chosen }, progress);
}
