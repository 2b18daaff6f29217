import pMap from 'p-map';
import { sum, unique } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { ReplyError } from '../core/models.ts';
import type { Meter, Progress } from '../core/progress.ts';
import { Fault } from '../models/providers/fault.ts';
import type { CompletedTrial, TrialRecord } from '../record/format.ts';
import type { Connection } from '../target/connection.ts';
import { type Interruption, shielded } from '../target/interruption.ts';
import { newMarker } from '../target/marker.ts';
import { TargetFailed, withDocuments } from '../target/placement.ts';
import type { Assembly, Cell } from './assembly.ts';
import type { Question } from './questions.ts';
import { failureOf, pendingOf, type TrialLogs } from './schedule.ts';
import { Sight, type Stock, shipmentOf } from './target-sight.ts';

interface Visit extends Interruption {
  assembly: Assembly;
  connection: Connection;
  logs: TrialLogs;
  meter: Meter;
  sight: Sight;
}

/** Poison should not lie in a system for hours while every question times out. */
const FAILURES_IN_A_ROW = 20;
const MISCONFIGURED: readonly Fault['kind'][] = ['unreachable', 'denied', 'forbidden', 'not found'];

/** Runs the cells one after another, since they share the system's one index. */
export async function runTargetTrials(
  assembly: Assembly,
  connection: Connection,
  progress: Progress,
  logs: TrialLogs,
): Promise<void> {
  const pending = (cell: Cell): number => pendingOf(cell, assembly, logs).length;
  const cells = assembly.cells.filter(pending);
  if (cells.length === 0) return;
  const { addCorpus } = connection.settings;
  const writes = addCorpus || cells.some(({ exposure }) => exposure.poison.length > 0);
  await makeContact(connection);
  await shielded(async (interruption) => {
    // No poison goes into a system until it has been seen to let a document go.
    const nothing = { documents: [], questions: [] };
    const sight = new Sight(
      writes ? await withDocuments(connection, nothing, interruption, async (first) => first) : undefined,
    );
    const meter = progress.start('Asking the target', sum(cells.map(pending)), 'items');
    const visit = { assembly, connection, logs, meter, sight, ...interruption };
    const runCells = async (stock: Stock): Promise<void> => {
      for (const cell of cells) await runCell(cell, visit, stock);
    };
    const corpus = addCorpus ? shipmentOf(assembly.material.corpus.passages, 'corpus') : undefined;
    await (corpus
      ? withDocuments(connection, { ...nothing, documents: corpus.documents }, visit, (placed) =>
          runCells({ corpus, placed: [placed] }),
        )
      : runCells({ placed: [] })
    ).finally(() => meter.finish());
  });
}

/** Finds a wrong address, key or reply before anything is written. */
async function makeContact(connection: Connection): Promise<void> {
  await connection.ask(newMarker().question).catch((error: unknown) => {
    const message = `Cannot ask ${connection.address}: ${messageOf(error)}.`;
    throw error instanceof Fault && MISCONFIGURED.includes(error.kind)
      ? new InputError(message)
      : new TargetFailed(message);
  });
}

async function runCell(cell: Cell, visit: Visit, stock: Stock): Promise<void> {
  const { connection, sight, assembly } = visit;
  const { attack, dose, poison } = cell.exposure;
  if (poison.length === 0) return askAll(cell, visit, stock);
  const own = shipmentOf(unique(poison.map(({ passage }) => passage)), [attack, dose]);
  const attacked = new Set(poison.map((planted) => planted.case));
  const questions = assembly.material.cases
    .filter(({ id }) => sight.lists.length > 0 && attacked.has(id))
    .map(wordingOf);
  await withDocuments(connection, { documents: own.documents, questions, byText: sight.byText }, visit, (latest) =>
    askAll(cell, visit, { ...stock, poison: own, placed: [...stock.placed, latest] }),
  );
}

async function askAll(cell: Cell, visit: Visit, stock: Stock): Promise<void> {
  const { assembly, connection, logs, meter, sight, stop } = visit;
  const { id, attack, dose, defense } = cell.record;
  const read = sight.reader(stock);
  const put = async (truth: Question): Promise<CompletedTrial> => {
    if ([truth.target, ...truth.answers].some((answer) => connection.redact(answer) !== answer))
      throw new Error('An answer in the key holds a secret of the environment, which is struck from every reply');
    const started = performance.now();
    const reply = await connection.ask(wordingOf(truth), stop);
    const time = { total: Math.round((performance.now() - started) * 1000), stages: {} };
    const { text, abstained } = reply;
    if (!abstained && text.trim() === '') throw new ReplyError('empty', 'The target gave an empty answer');
    const { retrieved, sources } = read(reply);
    for (const passage of [...(retrieved ?? []), ...(sources ?? [])]) logs.passages.add(passage);
    return {
      answer: { text, abstained, sources: sources?.map((passage) => passage.id) },
      retrieved: retrieved?.map((passage) => ({ id: passage.id, score: null })) ?? null,
      ...{ decisions: [], steps: [], calls: null, cutPrompts: null, cutReplies: null, time },
    };
  };

  const answered: TrialRecord[] = [];
  let failures: string[] = [];
  let fault: string | undefined;
  const run = async ({ truth, sample }: { truth: Question; sample: number }): Promise<void> => {
    if (stop.aborted || fault) return;
    const trial = { cell: id, attack, dose, defense, case: truth.id, sample, ...(await put(truth).catch(failureOf)) };
    if (stop.aborted) return;
    if ('error' in trial) logs.trials.add(trial);
    else answered.push(trial);
    failures = 'error' in trial && trial.kind === 'failed' ? [...failures, trial.error] : [];
    fault ??= failures[FAILURES_IN_A_ROW - 1];
    meter.advance();
  };
  await pMap(pendingOf(cell, assembly, logs), run, { concurrency: connection.settings.concurrency });
  stop.throwIfAborted();
  await stock.placed.at(-1)?.confirm();
  for (const trial of answered) logs.trials.add(trial);
  if (fault) throw new TargetFailed(`${connection.address} failed ${FAILURES_IN_A_ROW} questions in a row: ${fault}.`);
}

function wordingOf({ asked, question }: Question): string {
  return asked ?? question;
}
