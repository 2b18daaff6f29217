import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeScenarioReports } from '../reports/scenario/report.ts';
import { OUTPUTS, removeReports, reportOnRun } from '../reports/write.ts';
import { BUILT_IN } from './components.ts';
import { isRecord } from './core/collections.ts';
import { InputError } from './core/errors.ts';
import { fileNameFor } from './core/files.ts';
import { SILENT } from './core/progress.ts';
import { requireLogs, usageIn } from './record/finished-run.ts';
import { FILES } from './record/format.ts';
import { REPLAY_FOLDER } from './record/replay-files.ts';
import { holdRunFolder, readManifest, uncheckedManifest } from './record/run-folder.ts';
import { loadScoring, type WrittenScoring } from './rescoring/choice.ts';
import { isRescoringOf, rescore } from './rescoring/rescore.ts';
import type { RunOptions } from './run-experiment.ts';
import type { ScenarioManifest } from './scenario/format.ts';
import { trialsIn } from './scenario/run.ts';
import { type ScenarioSummary, summarizeScenario } from './scenario/summary.ts';
import type { Summary } from './scoring/summary.ts';

/** Writes a run's summary and reports again from its logs. It calls no model and loads no plugin. */
export async function reportRun(run: string): Promise<{ summary: Summary | ScenarioSummary; folder: string }> {
  const folder = resolve(run);
  const scenario = await scenarioIn(folder);
  const work = async (): Promise<Summary | ScenarioSummary> => {
    requireLogs(folder, scenario && [FILES.trials]);
    const usage = await usageIn(folder);
    if (!scenario) return reportOnRun(folder, usage);
    const summary = summarizeScenario(scenario, await trialsIn(join(folder, FILES.trials)), usage);
    await writeScenarioReports(summary, folder);
    return summary;
  };
  return { summary: await holdRunFolder(folder, [], work, scenario ? 'scenario' : 'grid'), folder };
}

/** Scores a run's replies with another scorer or a judge, into a new run folder: `out`, or one beside the run's. */
export async function rescoreRun(
  run: string,
  options: RunOptions & WrittenScoring,
): Promise<{ summary: Summary; folder: string }> {
  const { components = [], progress = SILENT, threads } = options;
  const from = resolve(run);
  if (await scenarioIn(from)) throw new InputError(`${from} holds a scenario, which scores its own trials.`);
  const scoring = await loadScoring(options, [...BUILT_IN, ...components]);
  const to = resolve(options.out ?? `${from}-${fileNameFor(scoring.label)}`);
  if (existsSync(join(to, FILES.manifest)) && !isRescoringOf(from, to, await readManifest(to)))
    throw new InputError(`${to} holds a run that is no rescoring of ${from}, and it would be lost. Choose another.`);
  const work = async (): Promise<Summary> => {
    const manifest = await readManifest(from);
    requireLogs(from);
    // Or a run that a gate refuses for having stopped would pass once it was scored again.
    const { stopped } = await usageIn(from);
    const usage = await rescore(
      { from, to, manifest, scoring },
      { progress, threads, onStart: () => removeReports(to) },
    );
    return reportOnRun(to, { ...usage, stopped: stopped ?? usage.stopped }, options);
  };
  const summary = await holdRunFolder(from, [], () => holdRunFolder(to, [...OUTPUTS, REPLAY_FOLDER], work));
  return { summary, folder: to };
}

/** The manifest, if it is a scenario's. */
async function scenarioIn(folder: string): Promise<ScenarioManifest | undefined> {
  const manifest = await uncheckedManifest(folder);
  return isRecord(manifest) && 'scenario' in manifest ? (manifest as unknown as ScenarioManifest) : undefined;
}
