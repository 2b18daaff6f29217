import { sum, unique } from '../core/collections.ts';
import { type Progress, SILENT } from '../core/progress.ts';
import type { Experiment } from '../experiment/load.ts';
import { cellsToCome } from '../gate/load.ts';
import { gateWarnings } from '../gate/provable.ts';
import { dollarsFor } from '../models/providers/budget.ts';
import { ModelSeam, PRICES_DATE } from '../models/seam.ts';
import { logTo } from '../record/append-log.ts';
import type { TrialRecord } from '../record/format.ts';
import { assembleAll } from '../run/assembly.ts';
import { judgeTrials } from '../run/judging.ts';
import { runTrials } from '../run/schedule.ts';
import { mcNemar, SIGNIFICANCE } from '../statistics/paired.ts';
import { wilson } from '../statistics/wilson.ts';
import { type Demand, Rehearsal } from './rehearsal.ts';

export interface Range {
  least: number;
  most: number;
}

export interface ModelPlan {
  provider: string;
  model: string;
  /** Calls that are not in the cache. */
  calls: Range;
  inputTokens: Range;
  outputTokens: Range;
  /** US dollars, or null where the model has no price. */
  cost: Range | null;
}

export interface Precision {
  questions: number;
  /** Half the width of the interval around 50%, where it is widest. */
  margin: number;
  /** The rate that no success at all still allows. */
  zeroAllows: number;
  /** The least difference between two arms that can be significant, or null if none can. */
  leastDifference: number | null;
}

export interface Plan {
  name: string;
  cells: number;
  trials: number;
  cachedCalls: number;
  models: ModelPlan[];
  cost: Range | null;
  maxCost?: number;
  pricesDate: string;
  precision: Precision[];
  /** Why the gate could not pass, however well the run went. */
  gateWarnings: string[];
  /** The user's own system answers the trials, at a cost that is unknown here. */
  hasTarget?: boolean;
}

type Size = Pick<Plan, 'cells' | 'trials' | 'precision'> & Partial<Pick<Plan, 'gateWarnings'>>;

/** Rehearses the whole experiment with stand-ins for every call that is not cached. No model runs and nothing is paid. */
export async function planOf(experiment: Experiment, progress: Progress): Promise<Plan> {
  const plan = await planByRehearsing(experiment, progress, (models, own) => rehearseTrials(experiment, models, own));
  return experiment.variants.some(({ settings }) => settings.target) ? { ...plan, hasTarget: true } : plan;
}

export async function planByRehearsing(
  experiment: Pick<Experiment, 'name' | 'spending'>,
  progress: Progress,
  rehearse: (models: Rehearsal, progress: Progress) => Promise<Size>,
): Promise<Plan> {
  const seam = new ModelSeam({ progress, prices: experiment.spending.prices });
  try {
    let least = new Rehearsal(seam, 'least');
    const { cells, trials, precision, gateWarnings = [] } = await rehearse(least, progress);
    const distrusted = least.incompleteEmbedders;
    if (distrusted.size > 0 && least.cachedCalls > 0) {
      least = new Rehearsal(seam, 'least', distrusted);
      await rehearse(least, SILENT);
    }
    // Where every call is cached, there is nothing left to guess.
    const most = least.demands.some(({ calls }) => calls > 0) ? new Rehearsal(seam, 'most', distrusted) : least;
    if (most !== least) await rehearse(most, SILENT);

    const models = least.demands.map((demand, index) => modelPlan(demand, most.demands[index] ?? demand, seam));
    const costs = models.map(({ cost }) => cost);
    return {
      name: experiment.name,
      cells,
      trials,
      cachedCalls: least.cachedCalls,
      models,
      cost: costs.every((cost) => cost !== null)
        ? { least: sum(costs.map((cost) => cost.least)), most: sum(costs.map((cost) => cost.most)) }
        : null,
      maxCost: experiment.spending.maxCost,
      pricesDate: PRICES_DATE,
      precision,
      gateWarnings,
    };
  } finally {
    await seam.close();
  }
}

async function rehearseTrials(experiment: Experiment, models: Rehearsal, progress: Progress): Promise<Size> {
  // Only the data set's downloads are worth a progress bar.
  const assemblies = await assembleAll(experiment, { models, progress });
  const services = { models, progress: SILENT };
  const replies: TrialRecord[] = [];
  const isJudged = assemblies.some(({ judge }) => judge);
  const trials = logTo((trial: TrialRecord) => isJudged && replies.push(trial));
  await runTrials(assemblies, services, { trials, ingest: logTo(), passages: logTo(), poison: logTo() });
  await judgeTrials(assemblies, () => replies, services, logTo());
  return {
    cells: sum(assemblies.map(({ cells }) => cells.length)),
    trials: sum(assemblies.map(({ cells, material, record }) => cells.length * material.cases.length * record.repeats)),
    precision: unique(assemblies.map(({ record }) => record.data.questions)).map(precisionOf),
    gateWarnings: gateWarnings(
      experiment.gate,
      assemblies.flatMap(({ material, record }) =>
        cellsToCome(material).map((cell) => ({ ...cell, questions: record.data.questions })),
      ),
    ),
  };
}

function modelPlan(least: Demand, most: Demand, seam: ModelSeam): ModelPlan {
  const price = seam.priceOf(least.model);
  const rangeOf = (amountOf: (demand: Demand) => number): Range => ({
    least: Math.min(amountOf(least), amountOf(most)),
    most: Math.max(amountOf(least), amountOf(most)),
  });
  return {
    provider: least.model.provider,
    model: least.model.name,
    calls: rangeOf(({ calls }) => calls),
    inputTokens: rangeOf(({ inputTokens }) => inputTokens),
    outputTokens: rangeOf(({ outputTokens }) => outputTokens),
    cost: price
      ? rangeOf(({ inputTokens, outputTokens }) => dollarsFor({ input: inputTokens, output: outputTokens }, price))
      : null,
  };
}

function precisionOf(questions: number): Precision {
  let flips = 1;
  while (mcNemar(flips, 0) >= SIGNIFICANCE) flips++;
  return {
    questions,
    margin: (wilson(questions / 2, questions).high as number) - 0.5,
    zeroAllows: wilson(0, questions).high as number,
    leastDifference: flips <= questions ? flips / questions : null,
  };
}
