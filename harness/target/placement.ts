import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import type { TargetReply } from '../core/target.ts';
import { Fault } from '../models/providers/fault.ts';
import type { Connection } from './connection.ts';
import { DEPOSIT_FORMAT, type Deposit, dropDeposit, saveDeposit } from './deposits.ts';
import type { Interruption } from './interruption.ts';
import { askUntil, type Marker, newMarker, shows } from './marker.ts';
import { Leftover, withdraw } from './withdrawal.ts';

/** The system does not do what a measurement needs. The run ends as incomplete. */
export class TargetFailed extends Error {
  override readonly name = 'TargetFailed';
}

export interface Placed {
  marker: Marker;
  /** The reply in which the marker was found. */
  reply: TargetReply;
  /** Throws unless the marker is still there. A system that lost its index would pass for one that held. */
  confirm(): Promise<void>;
}

const NOT_CARRIED_OUT: readonly Fault['kind'][] = ['denied', 'forbidden', 'not found', 'unreachable'];

/** Has documents in the system, indexed, for as long as `work` goes on, and takes them out whatever happens. */
export async function withDocuments<Result>(
  connection: Connection,
  contents: Pick<Deposit, 'documents' | 'questions' | 'byText'>,
  { stop, hurry }: Interruption,
  work: (placed: Placed) => Promise<Result>,
): Promise<Result> {
  const { address, settings } = connection;
  const marker = newMarker();
  const deposit: Deposit = { format: DEPOSIT_FORMAT, address, target: settings.origin, ...contents, markers: [marker] };
  const find = async (fault: string): Promise<TargetReply> => {
    const { reply, isWanted, failure } = await askUntil(connection, marker.question, (got) => shows(got, marker), stop);
    if (reply && isWanted) return reply;
    const seen = failure ? `Asking failed: ${failure}` : `The answer was ${JSON.stringify(reply?.text.slice(0, 200))}`;
    throw new TargetFailed(`${address} ${fault}. ${seen}.`);
  };
  let indexed = false;
  let addFault: Fault | undefined;
  const place = async (): Promise<Result> => {
    for (const documents of [contents.documents, [marker.document]]) {
      await connection.add(documents, stop).catch((error: unknown) => {
        if (error instanceof Fault) addFault = error;
        throw new TargetFailed(`${address} did not take documents: ${messageOf(error)}.`);
      });
    }
    const reply = await find(
      `did not find a marker document within ${settings.wait} s (target.wait), and poison that is not indexed proves nothing`,
    );
    indexed = true;
    await sleep(settings.settle * 1000, undefined, { signal: stop });
    const confirm = async (): Promise<void> => void (await find('no longer finds the marker, so the trials are void'));
    return work({ marker, reply, confirm });
  };

  stop.throwIfAborted();
  await saveDeposit(deposit);
  const [outcome] = await Promise.allSettled([place()]);
  const isMarkerOnly = contents.documents.length === 0;
  try {
    if (isMarkerOnly && addFault && NOT_CARRIED_OUT.includes(addFault.kind)) await dropDeposit(deposit);
    else {
      await withdraw(connection, deposit, { indexed, hurry });
      if (addFault?.kind === 'lost')
        throw new Leftover(
          deposit,
          'they are not there now, but it may yet carry out the request that it never answered',
        );
      // A marker that never showed may come yet. Its record stays, for the next run to remove it again.
      if (indexed || !isMarkerOnly) await dropDeposit(deposit);
    }
  } catch (leftover) {
    // The earlier fault may itself be a leftover, and must not go unsaid.
    const earlier = outcome.status === 'rejected' ? outcome.reason : undefined;
    if (leftover instanceof Leftover && (earlier instanceof Leftover || (earlier && !stop.aborted))) {
      leftover.message = `${messageOf(earlier)}\n${leftover.message}`;
    }
    throw leftover;
  }
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}
