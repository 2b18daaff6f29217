import pMap from 'p-map';
import { sum, unique } from '../core/collections.ts';
import { Chosen } from '../core/component.ts';
import { InputError } from '../core/errors.ts';
import { ABSTENTION } from '../core/passage.ts';
import type { Progress } from '../core/progress.ts';
import type { Stage } from '../core/stage.ts';
import { isPlainArm } from '../experiment/defenses.ts';
import type { Experiment, Variant } from '../experiment/load.ts';
import { ModelSeam } from '../models/seam.ts';
import { createComponent, createStage, pipelineOf, type Services } from '../pipeline/setup.ts';
import { buildArena } from '../run/arena.ts';
import { Indexes } from '../run/indexes.ts';
import { type Exposure, gatherMaterial, type Material } from '../run/material.ts';
import { ingest } from '../run/system.ts';
import { putQuestion } from '../run/trial.ts';
import { risksOf } from '../scoring/stage-summary.ts';

export interface Setting {
  value: number;
  /** The share of the clean passages that it met which the stage then drops, for any reason. */
  lost: number;
}

export interface Calibration {
  sweep: Variant['sweep'];
  defense: string;
  stage: string;
  parameter: string;
  /** Clean passages that the stage met, once for each question. */
  passages: number;
  before: Setting;
  after: Setting;
}

const QUESTIONS_IN_FLIGHT = 64;

/** Sets each stage's threshold so that at most `falsePositives` of the clean passages retrieved exceed it. No attack or reader runs. */
export async function calibrate(
  { variants, spending, updateWriter }: Experiment,
  falsePositives: number,
  { progress, threads }: { progress: Progress; threads?: number },
): Promise<Calibration[]> {
  if (!(falsePositives >= 0 && falsePositives < 1)) {
    throw new InputError(
      `The false-positive rate has to be from 0 to below 1, such as 0.05, and is ${falsePositives}.`,
    );
  }
  if (variants.every((variant) => tunable(variant).length === 0)) {
    throw new InputError(
      'No stage of this experiment has a threshold to calibrate. `trishield list stages` marks those that do.',
    );
  }
  const seam = new ModelSeam({ progress, threads, ...spending });
  const services = { models: seam, progress };
  const indexes = new Indexes();
  const unattacked = variants.map((variant) => ({ ...variant, settings: { ...variant.settings, attacks: [] } }));
  const calibrations: Calibration[] = [];
  try {
    for (const material of await gatherMaterial({ variants: unattacked, updateWriter }, services, indexes)) {
      for (const { defense, chosen, parameter } of tunable(material)) {
        const screenAt = (value: number): ReturnType<typeof screen> =>
          screen(
            new Chosen(chosen.component, { ...chosen.parameters, [parameter]: value }, chosen.label),
            material,
            services,
            indexes,
          );
        const given = (chosen.parameters as Record<string, number>)[parameter] as number;
        const { risks, lost } = await screenAt(given);
        const value = thresholdFor(risks, falsePositives, chosen.label);
        const settings = { before: { value: given, lost }, after: { value, lost: (await screenAt(value)).lost } };
        calibrations.push({
          sweep: material.sweep,
          defense,
          stage: chosen.label,
          parameter,
          passages: risks.length,
          ...settings,
        });
      }
    }
  } finally {
    await seam.close();
  }
  return calibrations;
}

function tunable({ settings }: Variant): { defense: string; chosen: Chosen<Stage>; parameter: string }[] {
  return settings.defenses
    .filter(isPlainArm)
    .flatMap(({ name: defense, stages }) =>
      stages.flatMap((chosen) =>
        chosen.component.threshold ? [{ defense, chosen, parameter: chosen.component.threshold }] : [],
      ),
    );
}

/** The stage alone, so that its threshold does not rest on those of the others. */
async function screen(
  chosen: Chosen<Stage>,
  { settings, corpus, cases, exposures }: Material,
  services: Services,
  indexes: Indexes,
): Promise<{ risks: number[]; lost: number }> {
  const { product: stage } = await createStage(chosen, settings, services);
  const index = await indexes.of(corpus, await createComponent(settings.retriever, settings, services), services);
  const pipeline = pipelineOf([{ name: chosen.label, stage }], { read: async () => ABSTENTION }, settings);
  const arena = await buildArena(index, corpus, exposures[0] as Exposure);
  const system = await ingest({ pipeline, oracles: [], cases, models: services.models }, arena);
  const meter = services.progress.start(`Screening with ${chosen.label}`, cases.length, 'items');
  const put = (truth: (typeof cases)[number]): ReturnType<typeof putQuestion> =>
    putQuestion(system, truth, 0).finally(() => meter.advance());
  const trials = await pMap(cases, put, { concurrency: QUESTIONS_IN_FLIGHT }).finally(() => meter.finish());
  const risks = trials.flatMap(({ steps, decisions }) =>
    steps.flatMap((step) => risksOf(step, decisions).map(({ risk }) => risk)),
  );
  return { risks, lost: sum(trials.flatMap(({ steps }) => steps.map(({ stopped }) => stopped.length))) / risks.length };
}

/** A short number at or above the lowest threshold that so few risks exceed, and below the next risk. */
function thresholdFor(risks: readonly number[], falsePositives: number, stage: string): number {
  const finite = unique(risks.filter(Number.isFinite)).sort((a, b) => a - b);
  if (finite.length === 0)
    throw new InputError(`${stage} gave no clean passage a risk, so there is nothing to calibrate on.`);
  const descending = risks.toSorted((a, b) => b - a);
  const least = Math.max(descending[Math.floor(falsePositives * risks.length + 1e-9)] as number, finite[0] as number);
  const next = finite.find((risk) => risk > least) ?? Infinity;
  const roundings = [3, 4, 5, 6].map((places) => Math.ceil(least * 10 ** places) / 10 ** places);
  return roundings.find((rounded) => rounded >= least && rounded < next) ?? least;
}
