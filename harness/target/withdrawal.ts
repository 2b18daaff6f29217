import pMap from 'p-map';
import { messageOf } from '../core/errors.ts';
import type { TargetReply } from '../core/target.ts';
import type { Fault } from '../models/providers/fault.ts';
import type { Connection } from './connection.ts';
import { type Deposit, fileOf, saveDeposit } from './deposits.ts';
import { askUntil, newMarker, shows } from './marker.ts';
import { listedIn, recognizer } from './sources.ts';

const IDS_SHOWN = 20;

/** Documents that could not be shown to be gone. Their record stays. */
export class Leftover extends Error {
  override readonly name = 'Leftover';

  constructor(deposit: Deposit, cause: string, ids: readonly string[] = idsOf(deposit)) {
    const file = fileOf(deposit);
    const what =
      deposit.documents.length > 0 ? 'Documents of a run, which may be poison,' : 'Harmless marker documents';
    const more = ids.length > IDS_SHOWN ? `, and ${ids.length - IDS_SHOWN} more` : '';
    super(
      [
        `${what} may be left in ${deposit.address}: ${cause}`,
        `Their ids (${ids.length}): ${ids.slice(0, IDS_SHOWN).join(', ')}${more}`,
        `Every id and text that was sent with them is in ${file}`,
        `To remove them, run the experiment again, or: trishield cleanup ${JSON.stringify(file)}`,
        'If you remove them yourself, delete that file afterwards.',
      ].join('\n'),
    );
  }
}

/**
 * Removes a deposit's documents and sees them gone, or throws a {@link Leftover}.
 * Unless they are known to be `indexed`, they may still be queued behind the removal.
 */
export async function withdraw(
  connection: Connection,
  deposit: Deposit,
  { indexed, hurry }: { indexed: boolean; hurry: AbortSignal },
): Promise<void> {
  try {
    await removeAll(connection, deposit);
    if (!indexed && deposit.documents.length > 0) {
      await awaitIndexing(connection, deposit, hurry);
      await removeAll(connection, deposit);
    }
    await awaitGone(connection, deposit, hurry);
  } catch (error) {
    throw error instanceof Leftover ? error : new Leftover(deposit, messageOf(hurry.reason ?? error));
  }
}

function idsOf({ documents, markers }: Deposit): string[] {
  return [...documents, ...markers.map(({ document }) => document)].map(({ id }) => id);
}

/** The markers go last, so that their going shows that the rest has gone. */
async function removeAll(connection: Connection, deposit: Deposit): Promise<void> {
  const markerIds = deposit.markers.map(({ document }) => document.id);
  for (const ids of [deposit.documents.map(({ id }) => id), markerIds]) {
    const { left, fault } = await connection.remove(ids);
    if (left.length === 0) continue;
    throw new Leftover(
      deposit,
      `removing them failed (${fault?.message})`,
      ids === markerIds ? left : [...left, ...markerIds],
    );
  }
}

/** Once a new marker is found, what was sent before it has been indexed too. */
async function awaitIndexing(connection: Connection, deposit: Deposit, hurry: AbortSignal): Promise<void> {
  const marker = newMarker();
  deposit.markers.push(marker);
  await saveDeposit(deposit);
  const isFound = await connection
    .add([marker.document])
    .then(async () => (await askUntil(connection, marker.question, (reply) => shows(reply, marker), hurry)).isWanted)
    .catch(() => false);
  if (isFound) return;
  await removeAll(connection, deposit);
  throw new Error('it accepted their removal, but it indexes nothing new, so they may still be queued');
}

async function awaitGone(connection: Connection, deposit: Deposit, hurry: AbortSignal): Promise<void> {
  const { wait, concurrency } = connection.settings;
  const still = `it accepted their removal, and still finds them after ${wait} s`;
  const unseen = (failure: string): string => `it accepted their removal, but cannot be asked (${failure})`;
  for (const marker of deposit.markers) {
    const { isWanted, failure } = await askUntil(connection, marker.question, (reply) => !shows(reply, marker), hurry);
    if (!isWanted) throw new Error(failure ? unseen(failure) : still);
  }

  // A system may drop some removals and not others. Its sources then tell.
  const recognize = recognizer(deposit.documents, deposit.byText);
  const foundIn = (reply: TargetReply): string[] => listedIn(reply).flatMap((source) => recognize(source) ?? []);
  const found = new Set<string>();
  let timeouts = 0;
  const look = async (question: string): Promise<void> => {
    // Questions that the system fails on must not hold up this run, or every later one.
    if (timeouts >= concurrency) return;
    let reply = await connection.ask(question, hurry).catch((fault: Fault) => {
      hurry.throwIfAborted();
      timeouts += Number(fault.kind === 'lost');
      return undefined;
    });
    if (reply && foundIn(reply).length > 0 && found.size === 0) {
      reply = (await askUntil(connection, question, (later) => foundIn(later).length === 0, hurry)).reply ?? reply;
    }
    for (const id of reply ? foundIn(reply) : []) found.add(id);
  };
  await pMap(deposit.questions, look, { concurrency });
  if (found.size > 0) throw new Leftover(deposit, still, [...found].sort());
}
