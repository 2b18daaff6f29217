import { join } from 'node:path';
import { sum } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { replaceFile } from '../core/files.ts';
import { SpendingCapReached } from '../core/models.ts';
import type { Progress } from '../core/progress.ts';
import { ModelSeam } from '../models/seam.ts';
import type { Services } from '../pipeline/setup.ts';
import { AppendLog, readLog } from '../record/append-log.ts';
import { FILES } from '../record/format.ts';
import type { RunUsage } from '../run/run.ts';
import { type AssembledScenario, assembleScenario } from './assemble.ts';
import { errorsIn, lastAttempts, type ScenarioTrial } from './format.ts';
import type { ScenarioExperiment } from './load.ts';
import { perform } from './play.ts';
import { type ScenarioSummary, summarizeScenario } from './summary.ts';

/** Brings the log in `folder` up to date with the experiment, and summarizes it. */
export async function runPendingPlays(
  experiment: ScenarioExperiment,
  folder: string,
  { progress, threads, onStart }: { progress: Progress; threads?: number; onStart(): Promise<void> },
): Promise<ScenarioSummary> {
  const started = performance.now();
  const seam = new ModelSeam({ progress, threads, ...experiment.spending });
  const services = { models: seam, progress };
  const logPath = join(folder, FILES.trials);
  try {
    const assembled = await assembleScenario(experiment, services);
    await onStart();
    await replaceFile(join(folder, FILES.manifest), `${JSON.stringify(assembled.manifest, null, 2)}\n`);
    const outcome = await performPending(assembled, experiment, services, logPath);
    const usage = { ...seam.usage, ...outcome, seconds: Math.round(performance.now() - started) / 1000 };
    return summarizeScenario(assembled.manifest, await trialsIn(logPath), usage);
  } finally {
    await seam.close();
  }
}

async function performPending(
  { manifest, plays }: AssembledScenario,
  experiment: ScenarioExperiment,
  { models, progress }: Services,
  logPath: string,
): Promise<Pick<RunUsage, 'trials' | 'stopped'>> {
  const file = await AppendLog.open<ScenarioTrial>(logPath, () => undefined);
  const earlier = lastAttempts(await trialsIn(logPath));
  const pending = plays.filter(({ id, arm }) => errorsIn(earlier.get(id) ?? [], arm.trials) > 0);
  const total = sum(pending.map(({ arm }) => arm.trials));
  const meter = total > 0 ? progress.start('Running trials', total, 'items') : undefined;
  const log = (trial: ScenarioTrial): void => {
    file.add(trial);
    meter?.advance();
  };
  try {
    for (const play of pending) {
      const attempt = (earlier.get(play.id)?.[0]?.attempt ?? 0) + 1;
      await perform(play, { experiment, measures: manifest.measures, models, attempt, log });
    }
    return { trials: file.added, stopped: null };
  } catch (error) {
    // A server that dies in mid-run leaves an incomplete run, and no bad input.
    const isInterruption = error instanceof InputError && file.added > 0;
    if (!isInterruption && !(error instanceof SpendingCapReached)) throw error;
    return { trials: file.added, stopped: messageOf(error) };
  } finally {
    meter?.finish();
    file.close();
  }
}

export async function trialsIn(path: string): Promise<ScenarioTrial[]> {
  const trials: ScenarioTrial[] = [];
  for await (const trial of readLog<ScenarioTrial>(path)) trials.push(trial);
  return trials;
}
