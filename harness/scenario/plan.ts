import { sum } from '../core/collections.ts';
import type { Progress } from '../core/progress.ts';
import { type Plan, planByRehearsing } from '../plan/plan.ts';
import { assembleScenario } from './assemble.ts';
import type { ScenarioExperiment } from './load.ts';
import { perform } from './play.ts';

/** An arm counts as a cell. Each measure has its own denominator, so there is no one precision to state. */
export function scenarioPlanOf(experiment: ScenarioExperiment, progress: Progress): Promise<Plan> {
  return planByRehearsing(experiment, progress, async (models, progress) => {
    const { manifest, plays } = await assembleScenario(experiment, { models, progress });
    for (const play of plays) {
      await perform(play, { experiment, measures: manifest.measures, models, attempt: 1, log() {} });
    }
    return { cells: manifest.arms.length, trials: sum(plays.map(({ arm }) => arm.trials)), precision: [] };
  });
}
