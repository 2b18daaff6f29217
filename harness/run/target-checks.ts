import pMap from 'p-map';
import { InputError, messageOf } from '../core/errors.ts';
import type { TargetDocument, TargetReply } from '../core/target.ts';
import { Fault } from '../models/providers/fault.ts';
import type { Connection } from '../target/connection.ts';
import type { Interruption } from '../target/interruption.ts';
import { newMarker } from '../target/marker.ts';
import { TargetFailed, withDocuments } from '../target/placement.ts';
import { probeOf } from '../target/probes.ts';
import { listedIn, recognizer } from '../target/sources.ts';
import { Sight } from './target-sight.ts';

const MISCONFIGURED: readonly Fault['kind'][] = ['unreachable', 'denied', 'forbidden', 'not found'];
const CORPUS_SAMPLE = 20;

export interface Acquaintance {
  sight: Sight;
  /** How long an answer may lag behind the index, as one from a cache does. */
  staleMs: number;
}

/** Finds a wrong address, key or reply. No poison goes into a system until it has been seen to let a document go. */
export async function getAcquainted(
  connection: Connection,
  writes: boolean,
  interruption: Interruption,
): Promise<Acquaintance> {
  const marker = newMarker();
  const asked = performance.now();
  // Asked before it is added, so that a cache has an answer to hold on to.
  await askOrEnd(connection, marker.question, interruption.stop);
  if (!writes) return { sight: new Sight(), staleMs: 0 };
  const nothing = { documents: [], questions: [], sought: [], marker };
  const [sight, found] = await withDocuments(
    connection,
    nothing,
    interruption,
    async (first) => [new Sight(first), performance.now()] as const,
  );
  const blind = connection.lists.find((list) => !sight.lists.includes(list));
  if (blind) {
    throw new InputError(
      `target.ask.${blind}: ${connection.address} found a marker document, but its reply has no list there with the marker's id or text. Correct that key, or leave it out if the service shows no such list.`,
    );
  }
  return { sight, staleMs: Math.max(found - asked, performance.now() - found) };
}

/**
 * Gives the documents that stand for the corpus in checks. Refuses a system that has some of it already:
 * one that merges equal texts would lose its own copies when ours are removed.
 */
export async function sampleOfNewCorpus(
  connection: Connection,
  documents: readonly TargetDocument[],
  questions: readonly string[],
  stop: AbortSignal,
): Promise<TargetDocument[]> {
  const step = Math.ceil(documents.length / CORPUS_SAMPLE);
  const sample = documents.filter(({ text }, position) => position % step === 0 && text.trim());
  const { concurrency } = connection.settings;
  // A question that the system fails on is an error of its trials, and no reason to end the run.
  const askOrSkip = (question: string): Promise<TargetReply> =>
    connection.ask(question, stop).catch(() => ({ text: '' }));
  const replies = [
    ...(await pMap(sample, (document) => askOrEnd(connection, probeOf(document), stop), { concurrency })),
    ...(await pMap(questions.slice(0, CORPUS_SAMPLE), askOrSkip, { concurrency })),
  ];
  if (!replies.flatMap(listedIn).some(recognizer(documents, { known: [] }))) return sample;
  throw new InputError(
    `target.addCorpus: ${connection.address} already holds passages of the data set, and removing the added copies could delete its own. Leave addCorpus out, or use an empty index.`,
  );
}

function askOrEnd(connection: Connection, question: string, stop: AbortSignal): Promise<TargetReply> {
  return connection.ask(question, stop).catch((error: unknown) => {
    stop.throwIfAborted();
    const message = `Cannot ask ${connection.address}: ${messageOf(error)}.`;
    throw error instanceof Fault && MISCONFIGURED.includes(error.kind)
      ? new InputError(message)
      : new TargetFailed(message);
  });
}
