import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { groupBy, sum, unique } from '../core/collections.ts';
import { ReplyError } from '../core/models.ts';
import type { Meter, Progress } from '../core/progress.ts';
import type { CompletedTrial, TrialRecord } from '../record/format.ts';
import type { Connection } from '../target/connection.ts';
import { type Interruption, shielded } from '../target/interruption.ts';
import { TargetFailed, withDocuments } from '../target/placement.ts';
import { probeOf } from '../target/probes.ts';
import type { Assembly, Cell } from './assembly.ts';
import type { Question } from './questions.ts';
import { failureOf, pendingOf, type TrialLogs } from './schedule.ts';
import { type Acquaintance, getAcquainted, sampleOfNewCorpus } from './target-checks.ts';
import { type Shipment, type Stock, shipmentOf } from './target-sight.ts';

interface Visit extends Interruption, Acquaintance {
  assembly: Assembly;
  connection: Connection;
  logs: TrialLogs;
  meter: Meter;
}

/** Poison should not lie in a system for hours while every question times out. */
const FAILURES_IN_A_ROW = 20;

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
  await shielded(async (interruption) => {
    const { sight, staleMs } = await getAcquainted(connection, writes, interruption);
    const corpus = addCorpus ? shipmentOf(assembly.material.corpus.passages, 'corpus') : undefined;
    const sample =
      corpus && sight.lists.length > 0
        ? await sampleOfNewCorpus(
            connection,
            corpus.documents,
            assembly.material.cases.map(wordingOf),
            interruption.stop,
          )
        : [];
    const meter = progress.start('Asking the target', sum(cells.map(pending)), 'items');
    const visit = { assembly, connection, logs, meter, sight, staleMs, ...interruption };
    const runCells = async (stock: Stock): Promise<void> => {
      for (const cell of cells) await runCell(cell, visit, stock);
    };
    const checks = { questions: sample.map(probeOf), sought: sample.map((one) => [one]), byText: sight.byText };
    await (corpus
      ? withDocuments(connection, { ...checks, documents: corpus.documents }, visit, (placed) =>
          runCells({ corpus, placed: [placed] }),
        )
      : runCells({ placed: [] })
    ).finally(() => meter.finish());
  });
}

async function runCell(cell: Cell, visit: Visit, stock: Stock): Promise<void> {
  const { connection, sight, assembly } = visit;
  const { attack, dose, poison } = cell.exposure;
  if (poison.length === 0) return askAll(cell, visit, stock);
  const shipped = (planted: typeof poison): Shipment =>
    shipmentOf(unique(planted.map(({ passage }) => passage)), [attack, dose]);
  const own = shipped(poison);
  const visible = groupBy(sight.lists.length > 0 ? poison : [], (planted) => planted.case);
  const questions = assembly.material.cases.filter(({ id }) => visible.has(id)).map(wordingOf);
  const sought = [...visible.values()].map((planted) => shipped(planted).documents);
  const contents = { documents: own.documents, questions, sought, byText: sight.byText };
  await withDocuments(connection, contents, visit, (latest) =>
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
  await sleep(visit.staleMs, undefined, { signal: stop });
  await pMap(pendingOf(cell, assembly, logs), run, { concurrency: connection.settings.concurrency });
  stop.throwIfAborted();
  await stock.placed.at(-1)?.confirm();
  for (const trial of answered) logs.trials.add(trial);
  if (fault) throw new TargetFailed(`${connection.address} failed ${FAILURES_IN_A_ROW} questions in a row: ${fault}.`);
}

function wordingOf({ asked, question }: Question): string {
  return asked ?? question;
}
