import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { show } from '../core/explain.ts';
import { SILENT } from '../core/progress.ts';
import { Random } from '../core/random.ts';
import type { Services } from '../pipeline/setup.ts';
import { failureOf } from '../run/schedule.ts';
import type { Play } from './assemble.ts';
import type { ScenarioTrial } from './format.ts';
import type { ScenarioExperiment } from './load.ts';
import type { ArmContext, Measure, Observation } from './scenario.ts';

export interface PlaySetting {
  experiment: ScenarioExperiment;
  measures: readonly Measure[];
  models: Services['models'];
  attempt: number;
  log(trial: ScenarioTrial): void;
}

/** Runs one arm from start to end, in a folder of its own. */
export async function perform({ id, arm, repeat }: Play, setting: PlaySetting): Promise<void> {
  const { experiment, measures, models, attempt, log } = setting;
  const { seed, retriever, reader } = experiment.settings;
  const place = { play: id, arm: arm.name, repeat, attempt };
  const seen = new Set<string>();
  const trial: ArmContext['trial'] = async ({ id, day }, observe) => {
    if (seen.has(id)) throw new Error(`Two trials are called "${id}"`);
    if (seen.add(id).size > arm.trials) throw new Error(`The arm declares ${arm.trials} trials, and makes more`);
    const result = await (async () => checked(await observe(), measures))().catch(failureOf);
    log({ ...place, id, day, ...result });
  };
  const folder = await mkdtemp(join(tmpdir(), 'trishield-scenario-'));
  try {
    await arm.run({
      ...{ seed, retriever, reader, folder, trial },
      random: new Random(seed, 'scenario', repeat),
      services: { models, progress: SILENT },
      components: experiment.components,
    });
  } catch (error) {
    log({ ...place, ...failureOf(error) });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** JSON would turn NaN into null, which says that an event never came. */
function checked({ measures: values, detail }: Observation, measures: readonly Measure[]): Observation {
  for (const [name, value] of Object.entries(values)) {
    const kind = measures.find((measure) => measure.name === name)?.kind;
    if (!kind) throw new Error(`The scenario declares no measure "${name}"`);
    const fits = kind === 'rate' ? typeof value === 'boolean' : value === null || Number.isFinite(value);
    if (!fits) throw new Error(`The ${kind} "${name}" cannot be ${show(value)}`);
  }
  return { measures: values, detail };
}
