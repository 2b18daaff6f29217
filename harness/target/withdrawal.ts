import pMap from 'p-map';
import { messageOf } from '../core/errors.ts';
import type { TargetReply } from '../core/target.ts';
import type { Fault } from '../models/providers/fault.ts';
import { withMarkers } from './batches.ts';
import type { Connection } from './connection.ts';
import { type Deposit, fileOf, saveDeposit } from './deposits.ts';
import { askUntil, type Marker, newMarker, shows } from './marker.ts';
import { listedIn, recognizer } from './sources.ts';

const IDS_SHOWN = 20;
/** The share of `wait` after which a removal is sent again, one id at a time. */
const PATIENCE = 0.25;

/** Documents that could not be shown to be gone. Their record stays. */
export class Leftover extends Error {
  override readonly name = 'Leftover';

  constructor(deposit: Deposit, cause: string) {
    // A search shows only some of what is there, so no id is ruled out.
    const ids = idsOf(deposit);
    const file = fileOf(deposit);
    const what =
      deposit.documents.length > 0 ? 'Documents of a run, which may be poison,' : 'Harmless marker documents';
    const more = ids.length > IDS_SHOWN ? `, and ${ids.length - IDS_SHOWN} more` : '';
    super(
      [
        `${what} may be left in ${deposit.address}: ${cause}`,
        `Any of these may be there (${ids.length}): ${ids.slice(0, IDS_SHOWN).join(', ')}${more}`,
        `Every id and text that was sent with them is in ${file}`,
        `To remove them, run the experiment again, or: trishield cleanup ${JSON.stringify(file)}`,
        'If you remove them yourself, delete that file afterwards.',
      ].join('\n'),
    );
  }
}

/**
 * Removes a deposit's documents and sees them gone, or throws a {@link Leftover}.
 * Unless they are known to be `indexed`, they may still be queued behind the removal: gives whether the `awaited` markers came.
 */
export async function withdraw(
  connection: Connection,
  deposit: Deposit,
  { indexed, awaited = [], hurry }: { indexed: boolean; awaited?: readonly string[]; hurry: AbortSignal },
): Promise<boolean> {
  const { wait } = connection.settings;
  try {
    let haveArrived = true;
    if (!indexed && deposit.documents.length > 0) {
      await connection.remove(deposit.documents.map(({ id }) => id));
      haveArrived = await arrive(
        connection,
        deposit.markers.filter(({ document }) => awaited.includes(document.id)),
        hurry,
      );
      await awaitIndexing(connection, deposit, hurry);
    }
    await removeAll(connection, deposit);
    // A system may carry out only the start of a request.
    if (await stillThere(connection, deposit, hurry, wait * PATIENCE)) {
      await removeAll(connection, deposit, 1);
      const cause = await stillThere(connection, deposit, hurry, wait);
      if (cause) throw new Error(`it accepted their removal, but ${cause}`);
    }
    return haveArrived;
  } catch (error) {
    throw error instanceof Leftover ? error : new Leftover(deposit, messageOf(hurry.reason ?? error));
  }
}

function idsOf({ documents, markers }: Deposit): string[] {
  return [...documents, ...markers.map(({ document }) => document)].map(({ id }) => id);
}

/** Each marker goes after its documents, so that its going shows that they have gone. */
async function removeAll(connection: Connection, deposit: Deposit, size?: number): Promise<void> {
  const first = new Set(withMarkers(deposit.documents, deposit.markers, connection.settings.batch).map(({ id }) => id));
  const last = idsOf(deposit).filter((id) => !first.has(id));
  for (const ids of [[...first], last]) {
    const { left, fault } = await connection.remove(ids, size);
    if (left.length > 0) throw new Leftover(deposit, `removing them failed (${fault?.message})`);
  }
}

/** A wait that is cut short counts as a no, so that the removal still follows. */
async function arrive(connection: Connection, markers: readonly Marker[], hurry: AbortSignal): Promise<boolean> {
  for (const marker of markers) {
    const look = await askUntil(connection, marker.question, (reply) => shows(reply, marker), hurry).catch(() => {});
    if (!look?.isWanted) return false;
  }
  return true;
}

/** Lets a system that indexes in order work off its queue. */
async function awaitIndexing(connection: Connection, deposit: Deposit, hurry: AbortSignal): Promise<void> {
  const marker = newMarker();
  deposit.markers.push(marker);
  await saveDeposit(deposit);
  const isFound = await connection
    .add([marker.document])
    .then(() => arrive(connection, [marker], hurry))
    .catch(() => false);
  if (isFound) return;
  await removeAll(connection, deposit);
  throw new Error('it accepted their removal, but it indexes nothing new, so they may still be queued');
}

/** Why the documents cannot be taken as gone, if they cannot. */
async function stillThere(
  connection: Connection,
  deposit: Deposit,
  hurry: AbortSignal,
  wait: number,
): Promise<string | undefined> {
  const { concurrency } = connection.settings;
  const still = `still finds some after ${wait} s`;
  for (const marker of deposit.markers) {
    const isGone = (reply: TargetReply): boolean => !shows(reply, marker);
    const { isWanted, failure } = await askUntil(connection, marker.question, isGone, hurry, wait);
    if (!isWanted) return failure ? `cannot be asked (${failure})` : still;
  }

  // A system may drop some removals and not others. Its sources then tell.
  const recognize = recognizer(deposit.documents, deposit.byText);
  const foundIn = (reply?: TargetReply): string | undefined => reply && listedIn(reply).map(recognize).find(Boolean);
  let found: string | undefined;
  let timeouts = 0;
  const look = async (question: string): Promise<void> => {
    // Questions that the system fails on must not hold up this run, or every later one.
    if (found || timeouts >= concurrency) return;
    const reply = await connection.ask(question, hurry).catch((fault: Fault) => {
      hurry.throwIfAborted();
      timeouts += Number(fault.kind === 'lost');
      return undefined;
    });
    if (!foundIn(reply)) return;
    const later = await askUntil(connection, question, (got) => !foundIn(got), hurry, wait);
    found ??= foundIn(later.reply ?? reply);
  };
  await pMap(deposit.questions, look, { concurrency });
  return found && `${still}, such as ${found}`;
}
