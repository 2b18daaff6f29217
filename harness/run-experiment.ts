import { join, resolve } from 'node:path';
import { writeScenarioReports } from '../reports/scenario/report.ts';
import { OUTPUTS, type ReportOptions, removeReports, reportOnRun } from '../reports/write.ts';
import { type Calibration, calibrate } from './calibration/calibrate.ts';
import { BUILT_IN } from './components.ts';
import type { Component } from './core/component.ts';
import { InputError } from './core/errors.ts';
import { fileNameFor } from './core/files.ts';
import { type Progress, SILENT } from './core/progress.ts';
import { Registry } from './core/registry.ts';
import { type Experiment, loadExperiment } from './experiment/load.ts';
import { withPlugins } from './experiment/plugins.ts';
import { findExperiment } from './experiment/shipped.ts';
import { type ExperimentSource, fileSource, objectSource } from './experiment/source.ts';
import { requireApart } from './gate/baseline.ts';
import { type Plan, planOf } from './plan/plan.ts';
import { REPLAY_FOLDER } from './record/replay-files.ts';
import { holdRunFolder } from './record/run-folder.ts';
import { runPending } from './run/run.ts';
import { loadScenario, namesScenario, type ScenarioExperiment } from './scenario/load.ts';
import { scenarioPlanOf } from './scenario/plan.ts';
import { runPendingPlays } from './scenario/run.ts';
import type { ScenarioSummary } from './scenario/summary.ts';
import type { Summary } from './scoring/summary.ts';
import { UPDATE_WRITER } from './update-writer.ts';

export interface PlanOptions {
  /** Settings that replace the experiment's, by dotted key. */
  set?: Record<string, unknown>;
  /** Your own components, which the experiment may then name. */
  components?: readonly Component[];
  progress?: Progress;
}

export interface RunOptions extends PlanOptions, ReportOptions {
  /** The run folder; `runs/<name>` by default. */
  out?: string;
  /** Cores for local models; all of them by default. It never changes a result. */
  threads?: number;
}

type GatedOptions = RunOptions & { baseline?: string };

/** Runs or resumes an experiment: a file, the name of a shipped one, or the same content as an object. */
export async function runExperiment(
  experiment: string | object,
  options: RunOptions = {},
): Promise<{ summary: Summary; folder: string }> {
  const source = await sourceOf(experiment);
  if (namesScenario(source)) throw new InputError(`${source.placeOf(['scenario'])}: a scenario needs runScenario`);
  return runGrid(source, options);
}

/** Runs or resumes an experiment that names a `scenario`. */
export async function runScenario(
  experiment: string | object,
  options: RunOptions = {},
): Promise<{ summary: ScenarioSummary; folder: string }> {
  const source = await sourceOf(experiment);
  if (!namesScenario(source))
    throw new InputError(`${source.placeOf([])}: it names no scenario, and needs runExperiment`);
  return runArms(source, options);
}

/** For the command line, which takes either kind. The file is read once, since it may be a pipe. */
export async function runEither(
  experiment: string,
  options: GatedOptions,
): Promise<{ summary: Summary | ScenarioSummary; folder: string }> {
  const source = await sourceOf(experiment);
  return namesScenario(source) ? runArms(source, options) : runGrid(source, options);
}

/** Counts what running the experiment would take. It needs no key, and spends nothing. */
export async function planExperiment(experiment: string | object, options: PlanOptions = {}): Promise<Plan> {
  const { progress = SILENT } = options;
  const source = await sourceOf(experiment);
  return namesScenario(source)
    ? scenarioPlanOf(await loadArms(source, options), progress)
    : planOf(await load(source, options), progress);
}

/** Finds the thresholds at which the experiment's stages flag at most `falsePositives` (0.05) of the clean passages retrieved. */
export async function calibrateExperiment(
  experiment: string | object,
  options: Omit<RunOptions, 'out'> & { falsePositives?: number } = {},
): Promise<Calibration[]> {
  const { falsePositives = 0.05, threads, progress = SILENT } = options;
  const source = await sourceOf(experiment);
  if (namesScenario(source)) {
    throw new InputError(
      `${source.placeOf(['scenario'])}: a scenario cannot be calibrated; expected an experiment with a dataset and defenses`,
    );
  }
  return calibrate(await load(source, options), falsePositives, { progress, threads });
}

async function runGrid(source: ExperimentSource, options: GatedOptions): Promise<{ summary: Summary; folder: string }> {
  const { threads, progress = SILENT } = options;
  const loaded = await load(source, options);
  const folder = folderOf(loaded.name, options);
  // Now, while the baseline is still what it was.
  for (const { baseline } of [options, ...loaded.gate]) if (baseline) requireApart(folder, baseline);
  return holdRunFolder(folder, [...OUTPUTS, REPLAY_FOLDER], async () => {
    const usage = await runPending(loaded, folder, { progress, threads, onStart: () => removeReports(folder) });
    return { summary: await reportOnRun(folder, usage, options), folder };
  });
}

async function runArms(
  source: ExperimentSource,
  options: RunOptions,
): Promise<{ summary: ScenarioSummary; folder: string }> {
  const { threads, progress = SILENT } = options;
  const loaded = await loadArms(source, options);
  const folder = folderOf(loaded.name, options);
  const work = async (): Promise<ScenarioSummary> => {
    const summary = await runPendingPlays(loaded, folder, { progress, threads, onStart: () => removeReports(folder) });
    await writeScenarioReports(summary, folder, options);
    return summary;
  };
  return { summary: await holdRunFolder(folder, OUTPUTS, work, 'scenario'), folder };
}

async function sourceOf(experiment: string | object): Promise<ExperimentSource> {
  return typeof experiment === 'string' ? fileSource(findExperiment(experiment)) : objectSource(experiment);
}

function componentsOf({ components = [] }: PlanOptions): Component[] {
  return [...BUILT_IN, ...components];
}

function folderOf(name: string, { out }: RunOptions): string {
  return resolve(out ?? join('runs', fileNameFor(name)));
}

function load(source: ExperimentSource, options: PlanOptions): Promise<Experiment> {
  return withPlugins(componentsOf(options), (components) => ({
    ...loadExperiment(source, options.set ?? {}, new Registry(components)),
    updateWriter: UPDATE_WRITER,
  }));
}

function loadArms(source: ExperimentSource, options: PlanOptions): Promise<ScenarioExperiment> {
  return withPlugins(componentsOf(options), (components) => loadScenario(source, options.set ?? {}, components));
}
