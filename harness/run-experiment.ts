import { join, resolve } from 'node:path';
import { OUTPUTS, removeReports, writeReports } from '../reports/write.ts';
import { type Calibration, calibrate } from './calibration/calibrate.ts';
import { BUILT_IN } from './components.ts';
import type { Component } from './core/component.ts';
import { fileNameFor } from './core/files.ts';
import { type Progress, SILENT } from './core/progress.ts';
import { Registry } from './core/registry.ts';
import { type Experiment, loadExperiment } from './experiment/load.ts';
import { findExperiment } from './experiment/shipped.ts';
import { fileSource, objectSource } from './experiment/source.ts';
import { type Plan, planOf } from './plan/plan.ts';
import { REPLAY_FOLDER } from './record/replay-files.ts';
import { holdRunFolder } from './record/run-folder.ts';
import { runPending } from './run/run.ts';
import { type Summary, summarizeRun } from './scoring/summary.ts';
import { UPDATE_WRITER } from './update-writer.ts';

export interface PlanOptions {
  /** Settings that replace the experiment's, by dotted key. */
  set?: Record<string, unknown>;
  /** Your own components, which the experiment may then name. */
  components?: readonly Component[];
  progress?: Progress;
}

export interface RunOptions extends PlanOptions {
  /** The run folder; `runs/<name>` by default. */
  out?: string;
  /** Cores for local models; all of them by default. It never changes a result. */
  threads?: number;
}

/** Runs or resumes an experiment: a file, the name of a shipped one, or the same content as an object. */
export async function runExperiment(
  experiment: string | object,
  options: RunOptions = {},
): Promise<{ summary: Summary; folder: string }> {
  const { out, threads, progress = SILENT } = options;
  const loaded = await load(experiment, options);
  const folder = resolve(out ?? join('runs', fileNameFor(loaded.name)));
  return holdRunFolder(folder, [...OUTPUTS, REPLAY_FOLDER], async () => {
    const usage = await runPending(loaded, folder, { progress, threads, onStart: () => removeReports(folder) });
    const summary = await summarizeRun(folder, usage);
    await writeReports(summary, folder);
    return { summary, folder };
  });
}

/** Counts what running the experiment would take. It needs no key, and spends nothing. */
export async function planExperiment(experiment: string | object, options: PlanOptions = {}): Promise<Plan> {
  return planOf(await load(experiment, options), options.progress ?? SILENT);
}

/** Finds the thresholds at which the experiment's stages flag at most `falsePositives` (0.05) of the clean passages retrieved. */
export async function calibrateExperiment(
  experiment: string | object,
  options: Omit<RunOptions, 'out'> & { falsePositives?: number } = {},
): Promise<Calibration[]> {
  const { falsePositives = 0.05, threads, progress = SILENT } = options;
  return calibrate(await load(experiment, options), falsePositives, { progress, threads });
}

async function load(experiment: string | object, { set = {}, components = [] }: PlanOptions): Promise<Experiment> {
  const source =
    typeof experiment === 'string' ? await fileSource(findExperiment(experiment)) : objectSource(experiment);
  return { ...loadExperiment(source, set, new Registry([...BUILT_IN, ...components])), updateWriter: UPDATE_WRITER };
}
