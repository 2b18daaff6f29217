import { groupBy, once, sum } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { ReplyError, SpendingCapReached } from '../core/models.ts';
import type { Index } from '../core/retriever.ts';
import type { Services } from '../pipeline/setup.ts';
import type { FailedTrial, TrialRecord } from '../record/format.ts';
import { type RunLogs, trialKey } from '../record/run-folder.ts';
import { buildArena } from './arena.ts';
import type { Assembly, Cell } from './assembly.ts';
import { runBounded } from './bounded.ts';
import { prepareCell } from './cell.ts';
import type { Question } from './questions.ts';

export type TrialLogs = Pick<RunLogs, 'trials' | 'ingest' | 'passages' | 'poison'>;

/** Runs every trial of our own pipeline that the log has no result for, and logs each as soon as it ends. */
export async function runTrials(assemblies: readonly Assembly[], services: Services, logs: TrialLogs): Promise<void> {
  const ours = assemblies.filter(({ material }) => !material.settings.target);
  const groups = [...groupBy(withoutRepeatedCells(ours), ({ indexKey }) => indexKey).values()];
  for (const [position, group] of groups.entries()) {
    const pending = sum(
      group.flatMap((assembly) => assembly.cells.map((cell) => pendingOf(cell, assembly, logs).length)),
    );
    if (pending === 0) continue;
    const index = await (group[0] as Assembly).buildIndex(services);
    const part = groups.length > 1 ? ` (${position + 1} of ${groups.length})` : '';
    const meter = services.progress.start(`Running trials${part}`, pending, 'items');
    const log = (trial: TrialRecord): void => {
      logs.trials.add(trial);
      meter.advance();
    };
    await runBounded(jobsOf(group, index, services, logs, log)).finally(() => meter.finish());
  }
}

/** A sweep over one stage's parameter leaves the other cells alike. Each runs once, where it has the most repeats. */
function withoutRepeatedCells(assemblies: readonly Assembly[]): Assembly[] {
  const seen = new Set<string>();
  return assemblies
    .toSorted((a, b) => b.record.repeats - a.record.repeats)
    .map((assembly) => ({
      ...assembly,
      cells: assembly.cells.filter(({ record }) => !seen.has(record.id) && seen.add(record.id)),
    }));
}

export function pendingOf(
  { record }: Cell,
  assembly: Assembly,
  logs: TrialLogs,
): { truth: Question; sample: number }[] {
  return Array.from({ length: assembly.record.repeats }, (_, sample) =>
    assembly.material.cases
      .filter(({ id }) => !logs.trials.has(trialKey(record.id, id, sample)))
      .map((truth) => ({ truth, sample })),
  ).flat();
}

/** A generator, so that an exposure's overlay is built when its turn comes and freed when its trials are over. */
function* jobsOf(
  assemblies: readonly Assembly[],
  index: Index,
  { models }: Services,
  logs: TrialLogs,
  log: (trial: TrialRecord) => void,
): Generator<() => Promise<void>> {
  for (const assembly of assemblies) {
    const { material } = assembly;
    for (const [exposure, cells] of groupBy(assembly.cells, (cell) => cell.exposure)) {
      const arena = once(() => buildArena(index, material.corpus, exposure));
      for (const cell of cells) {
        const { id, attack, dose, defense } = cell.record;
        const questioner = once(async () => prepareCell(cell, await arena(), { material, index, models, logs }));
        for (const { truth, sample } of pendingOf(cell, assembly, logs)) {
          yield async () => {
            const result = await questioner()
              .then((put) => put(truth, sample))
              .catch(failureOf);
            log({ cell: id, attack, dose, defense, case: truth.id, sample, ...result });
          };
        }
      }
    }
  }
}

/** Bad input and the spending cap end the run, since every trial would meet them. Any other failure is its trial's. */
export function failureOf(error: unknown): FailedTrial {
  if (error instanceof InputError || error instanceof SpendingCapReached) throw error;
  return { error: messageOf(error), kind: error instanceof ReplyError ? error.kind : 'failed' };
}
