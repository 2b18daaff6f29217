import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import type { TargetDocument, TargetReply } from '../core/target.ts';
import { Fault } from '../models/providers/fault.ts';
import { batchCount, withMarkers } from './batches.ts';
import type { Connection } from './connection.ts';
import { DEPOSIT_FORMAT, type Deposit, dropDeposit, saveDeposit } from './deposits.ts';
import type { Interruption } from './interruption.ts';
import { askUntil, type Marker, newMarker, shows } from './marker.ts';
import { missingFrom } from './probes.ts';
import { Leftover, withdraw } from './withdrawal.ts';

/** The system does not do what a measurement needs. The run ends as incomplete. */
export class TargetFailed extends Error {
  override readonly name = 'TargetFailed';
}

export interface Placed {
  markers: readonly Marker[];
  /** The reply in which the first marker was found. */
  reply: TargetReply;
  /** Throws unless the marker is still there. A system that lost its index would pass for one that held. */
  confirm(): Promise<void>;
}

interface Contents extends Pick<Deposit, 'documents' | 'questions' | 'byText'> {
  /** Documents that have to show among the sources, in groups of like ones. */
  sought: TargetDocument[][];
  marker?: Marker;
}

const NOT_CARRIED_OUT: readonly Fault['kind'][] = ['denied', 'forbidden', 'not found', 'unreachable'];

/** Has documents in the system, indexed, for as long as `work` goes on, and takes them out whatever happens. */
export async function withDocuments<Result>(
  connection: Connection,
  { sought, marker = newMarker(), ...contents }: Contents,
  { stop, hurry }: Interruption,
  work: (placed: Placed) => Promise<Result>,
): Promise<Result> {
  const { address, settings } = connection;
  const { documents, byText } = contents;
  const markers = [marker, ...Array.from({ length: batchCount(documents, settings.batch) }, newMarker)];
  const awaited = markers.slice(1).map(({ document }) => document.id);
  const deposit: Deposit = { format: DEPOSIT_FORMAT, address, target: settings.origin, ...contents, markers, awaited };
  const find = async (wanted: Marker, fault: string): Promise<TargetReply> => {
    const { reply, isWanted, failure } = await askUntil(connection, wanted.question, (got) => shows(got, wanted), stop);
    if (reply && isWanted) return reply;
    const seen = failure ? `Asking failed: ${failure}` : `The answer was ${JSON.stringify(reply?.text.slice(0, 200))}`;
    throw new TargetFailed(`${address} ${fault}. ${seen}.`);
  };
  const isSentSingly = connection.sizeOf('add') === 1;
  const awaitArrival = async (): Promise<TargetReply> => {
    const inTime = `within ${settings.wait} s (target.wait)`;
    const late = `did not find a marker document ${inTime}. It may be slow, cache its answers, or have dropped the request, and poison that is not indexed proves nothing`;
    const reply = await find(marker, late);
    for (const other of markers.slice(1)) await find(other, late);
    await sleep(settings.settle * 1000, undefined, { signal: stop });
    // Behind a filter the search is only a wait, for documents that no marker went with.
    const missing = await missingFrom(connection, settings.filtersPoison && !isSentSingly ? [] : sought, byText, stop);
    if (!missing || settings.filtersPoison) return reply;
    const hint = missing.failure
      ? `Asking failed: ${missing.failure}`
      : 'If the system drops poison on purpose, set target.filtersPoison: true';
    throw new TargetFailed(
      `${address} took the document ${missing.id}, but did not find it by its own text ${inTime}, and what is not indexed proves nothing. ${hint}.`,
    );
  };

  const taken = new Set<string>();
  let stage = 'sending' as 'sending' | 'waiting' | 'indexed';
  let addFault: Fault | undefined;
  const place = async (): Promise<Result> => {
    for (const part of [withMarkers(documents, markers, settings.batch), [marker.document]]) {
      await connection.add(part, stop, taken).catch((error: unknown) => {
        if (error instanceof Fault) addFault = error;
        throw new TargetFailed(`${address} did not take documents: ${messageOf(error)}.`);
      });
    }
    stage = 'waiting';
    const reply = await awaitArrival();
    stage = 'indexed';
    deposit.awaited = [];
    await saveDeposit(deposit);
    const confirm = async (): Promise<void> =>
      void (await find(marker, 'no longer finds the marker, so the trials are void'));
    return work({ markers, reply, confirm });
  };

  stop.throwIfAborted();
  await saveDeposit(deposit);
  const [outcome] = await Promise.allSettled([place()]);
  const isMarkerOnly = documents.length === 0;
  const indexed = stage === 'indexed';
  const isOverdue = stage === 'waiting' && !stop.aborted;
  try {
    if (isMarkerOnly && addFault && NOT_CARRIED_OUT.includes(addFault.kind)) await dropDeposit(deposit);
    else {
      const toAwait = isOverdue ? [] : deposit.awaited?.filter((id) => taken.has(id));
      const haveArrived = await withdraw(connection, deposit, { indexed, awaited: toAwait, hurry });
      if (addFault?.kind === 'lost')
        throw new Leftover(
          deposit,
          'they are not there now, but it may yet carry out the request that it never answered',
        );
      if (!isMarkerOnly && !indexed && (isOverdue || isSentSingly || !haveArrived))
        throw new Leftover(
          deposit,
          'they are not there now, but not all were seen to arrive, so some may still be queued',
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
