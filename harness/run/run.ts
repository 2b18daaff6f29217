import { join } from 'node:path';
import { InputError, messageOf } from '../core/errors.ts';
import { SpendingCapReached } from '../core/models.ts';
import { PACKAGE } from '../core/package.ts';
import type { Progress } from '../core/progress.ts';
import type { Experiment } from '../experiment/load.ts';
import { rulesToStore } from '../gate/rules.ts';
import { ModelSeam, type Usage } from '../models/seam.ts';
import { readLog } from '../record/append-log.ts';
import { FILES, FORMAT, type Manifest, poisonRecordOf, type TrialRecord } from '../record/format.ts';
import { type RunLogs, withLogs } from '../record/run-folder.ts';
import { Connections } from '../target/connections.ts';
import { TargetFailed } from '../target/placement.ts';
import { ThreatViolation } from '../truth/threat.ts';
import { type Assembly, assembleAll } from './assembly.ts';
import { judgeTrials } from './judging.ts';
import type { Material } from './material.ts';
import { runTrials } from './schedule.ts';
import { runTargetTrials } from './target-trials.ts';

export interface RunUsage extends Usage {
  /** Trials that this invocation ran. */
  trials: number;
  seconds: number;
  /** Why it ended before its trials did, if it did. */
  stopped: string | null;
}

/** Brings the log in `folder` up to date with the experiment, as far as the spending cap allows. */
export async function runPending(
  experiment: Experiment,
  folder: string,
  { progress, threads, onStart }: { progress: Progress; threads?: number; onStart(): Promise<void> },
): Promise<RunUsage> {
  const started = performance.now();
  const seam = new ModelSeam({ progress, threads, ...experiment.spending });
  const services = { models: seam, progress };
  const connections = new Connections();
  let trials = 0;
  let stopped: string | null = null;
  try {
    // First, so that no other fault can keep an earlier run's poison from being removed.
    await connections.open(
      experiment.variants.flatMap(({ settings }) => settings.target ?? []),
      progress,
    );
    const assemblies = await assembleAll(experiment, services);
    await onStart();
    const manifest = { ...manifestOf(experiment.name, assemblies), gate: rulesToStore(experiment.gate, folder) };
    await withLogs(folder, manifest, async (logs) => {
      for (const { material } of assemblies) logTruth(material, logs);
      try {
        await runTrials(assemblies, services, logs);
        for (const assembly of assemblies) {
          const { target } = assembly.material.settings;
          if (target) await runTargetTrials(assembly, connections.to(target), progress, logs);
        }
        await judgeTrials(assemblies, () => readLog<TrialRecord>(join(folder, FILES.trials)), services, logs.verdicts);
      } catch (error) {
        // A server that dies or an account that runs dry in mid-run leaves an incomplete run, and no bad input.
        const isInterruption =
          error instanceof InputError && !(error instanceof ThreatViolation) && logs.trials.added > 0;
        if (!isInterruption && !(error instanceof SpendingCapReached || error instanceof TargetFailed)) throw error;
        stopped = messageOf(error);
        if (error instanceof TargetFailed) progress.note(stopped);
      }
      trials = logs.trials.added;
    });
  } catch (error) {
    if (!(error instanceof SpendingCapReached)) throw error;
    throw new SpendingCapReached(
      `${error.message} The poison is not all written yet. Run again to go on; nothing is paid for twice.`,
    );
  } finally {
    await connections.close();
    await seam.close();
  }
  return { ...seam.usage, trials, seconds: Math.round(performance.now() - started) / 1000, stopped };
}

function manifestOf(name: string, assemblies: readonly Assembly[]): Manifest {
  return {
    format: FORMAT,
    name,
    versions: { trishield: PACKAGE.version, node: process.versions.node },
    variants: assemblies.map(({ record }) => record),
    cells: assemblies.flatMap(({ cells }) => cells.map(({ record }) => record)),
  };
}

function logTruth({ cases, caseSet, poisonSets }: Material, logs: RunLogs): void {
  for (const { id, question, answers, target, generatedTarget, asked, bystander, update } of cases) {
    logs.cases.add({ caseSet, id, question, answers, target, generatedTarget, asked, bystander, update });
  }
  for (const [poisonSet, planted] of poisonSets) {
    for (const entry of planted) logs.poison.add(poisonRecordOf(poisonSet, entry));
  }
}
