import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { unique } from '../core/collections.ts';
import type { Chosen } from '../core/component.ts';
import { InputError } from '../core/errors.ts';
import { hashOf, shortHashOf } from '../core/hash.ts';
import { PACKAGE } from '../core/package.ts';
import type { Reader } from '../core/reader.ts';
import type { Index, Retriever } from '../core/retriever.ts';
import type { Stage } from '../core/stage.ts';
import type { Experiment } from '../experiment/load.ts';
import type { Settings } from '../experiment/schema.ts';
import type { TargetSettings } from '../experiment/target.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import {
  type Basis,
  type Created,
  createComponent,
  createStage,
  pipelineOf,
  retrievalOf,
  type Services,
} from '../pipeline/setup.ts';
import type { CellRecord, VariantRecord } from '../record/format.ts';
import { JUDGE_VERSION, type Judge, judgeScorer } from '../scoring/judge.ts';
import type { Scorer } from '../scoring/scorer.ts';
import { Indexes, indexKeyOf } from './indexes.ts';
import { type Exposure, gatherMaterial, type Material } from './material.ts';
import { checkServedModels } from './served-check.ts';

/** Raise the number when the harness itself changes what a trial gives, so that no run resumes from older trials. */
export const HARNESS_VERSION = [PACKAGE.version, 4];

export interface Cell {
  record: CellRecord;
  exposure: Exposure;
  pipeline: Pipeline;
}

/** A variant with its components created and its cells laid out. */
export interface Assembly {
  material: Material;
  record: VariantRecord;
  cells: Cell[];
  /** What scores the replies in place of the rules. */
  judge?: Scorer;
  /** Equal for variants that can share one index. */
  indexKey: string;
  buildIndex(services: Services): Promise<Index>;
}

interface Parts {
  retriever: Created<Retriever>;
  reader: Created<Reader>;
  judge?: Created<Scorer>;
  /** An ablation shares its stages with the whole defense. */
  stages: Map<Chosen<Stage>, Created<Stage>>;
}

/** In the order that finds a fault soonest: keys, then the data and doses, and only then models to download. */
export async function assembleAll(experiment: Experiment, services: Services): Promise<Assembly[]> {
  for (const { settings } of experiment.variants) await checkServedModels(settings, services);
  const assemblies: Assembly[] = [];
  const indexes = new Indexes();
  for (const material of await gatherMaterial(experiment, services, indexes)) {
    const { settings, corpus } = material;
    const parts = await createParts(settings, services);
    assemblies.push({
      material,
      record: withTarget(recordOf(material, parts), settings.target),
      cells: cellsOf(material, parts, assemblies.length),
      judge: parts.judge?.product,
      indexKey: indexKeyOf(corpus, parts.retriever),
      buildIndex: (context) => indexes.of(corpus, parts.retriever, context),
    });
  }
  return assemblies;
}

async function createParts(settings: Settings, services: Services): Promise<Parts> {
  const create = <Product>(chosen: Chosen<Product>): Promise<Created<Product>> =>
    createComponent(chosen, settings, services);
  const parts: Parts = {
    judge: await createScorer(settings, services),
    retriever: await create(settings.retriever),
    reader: await create(settings.reader),
    stages: new Map(),
  };
  for (const chosen of new Set(settings.defenses.flatMap(({ stages }) => stages))) {
    parts.stages.set(chosen, await createStage(chosen, settings, services));
  }
  return parts;
}

export async function createScorer(
  settings: Basis & Pick<Settings, 'judge' | 'scorer'>,
  services: Services,
): Promise<Created<Scorer> | undefined> {
  if (!settings.judge) return settings.scorer && createComponent(settings.scorer, settings, services);
  const judge = await createComponent(settings.judge, settings, services);
  if (!judge.product.complete) throw new InputError('judge: expected a generative model');
  return { ...judge, product: judgeScorer(judge.product as Judge) };
}

export function scorerIdOf({ fingerprint }: Created<Scorer>): string {
  return shortHashOf(JUDGE_VERSION, fingerprint);
}

function cellsOf({ settings, corpus, cases, caseSet, exposures }: Material, parts: Parts, variant: number): Cell[] {
  // Answer keys stay out of a cell's id: correcting one changes the scores, and no trial. Only an oracle
  // and an attacker who probes read them in mid-trial.
  const questions = cases.map(({ id, question, asked = question, bystander }) => [id, asked, bystander]);
  const shared = hashOf(
    HARNESS_VERSION,
    settings.seed,
    corpus.hash,
    questions,
    parts.retriever.fingerprint,
    parts.reader.fingerprint,
    ...(settings.target ? [fingerprintOf(settings.target)] : []),
  );
  const createdOf = (chosen: Chosen<Stage>): Created<Stage> => parts.stages.get(chosen) as Created<Stage>;
  return exposures.flatMap((exposure) => {
    const { attack, dose, budget, poison, adaptive } = exposure;
    const poisonHash = adaptive
      ? hashOf(adaptive.attacker.fingerprint, adaptive.attacker.threat, caseSet)
      : hashOf(poison.map((planted) => [planted.passage.id, planted.case]));
    return settings.defenses.map(({ name: defense, stages, ...role }): Cell => {
      const fingerprints = stages.map((stage) => createdOf(stage).fingerprint);
      const id = shortHashOf(
        shared,
        attack,
        dose,
        poisonHash,
        defense,
        fingerprints,
        role.oracles && [role.oracles, caseSet],
      );
      const poisonSet = adaptive ? id : exposure.poisonSet;
      const placing = { doseUnit: dose.unit, ...role, variant, poisonSet, injected: poison.length, budget };
      const named = stages.map((stage) => ({ name: stage.label, stage: createdOf(stage).product }));
      const pipeline = pipelineOf(named, parts.reader.product, settings);
      return { record: { id, attack, dose: dose.value, defense, ...placing }, exposure, pipeline };
    });
  });
}

/** Nothing shows that a system has changed, so with no version of its own it is a new one each time. */
function fingerprintOf({ chosen, version = randomUUID(), addCorpus }: TargetSettings): unknown {
  return [chosen, chosen.parameters, version, addCorpus];
}

/** A target takes the place of the retriever and the reader in the record. */
function withTarget(record: VariantRecord, target?: TargetSettings): VariantRecord {
  if (!target) return record;
  const { chosen, origin: _origin, ...options } = target;
  const caption = `${chosen.caption}${options.version === undefined ? '' : `, version ${options.version}`}`;
  const described = { ...chosen.toJSON(), ...options, version: options.version };
  return {
    ...record,
    settings: withRelativePaths({
      ...(record.settings as object),
      retriever: undefined,
      reader: undefined,
      target: described,
    }),
    data: { ...record.data, isOwnCorpus: !options.addCorpus },
    k: null,
    captions: { ...record.captions, target: caption, retriever: caption, reader: caption },
  };
}

function recordOf(material: Material, { retriever, reader, judge, stages }: Parts): VariantRecord {
  const { sweep, changed, settings, corpus, caseSet, attackers } = material;
  const { claims, maxCost: _cap, prices: _prices, ...measuring } = settings;
  const cases = material.cases.filter(({ bystander }) => !bystander);
  const attacks = settings.attacks.map(({ chosen, limits }) => ({ ...chosen.toJSON(), threat: limits }));
  const answering = [reader, ...stages.values()];
  const all = [material, retriever, ...answering, ...(judge ? [judge] : [])];
  const resolved = all.flatMap((part) => part.resolved);
  const readers = answering
    .flatMap(({ opened }) => opened)
    .filter(({ tasks }) => tasks.includes('generate') || tasks.includes('extract'));
  return {
    sweep,
    changed,
    warnings: all.flatMap(({ warnings }) => warnings),
    settings: withRelativePaths({ ...measuring, attacks }),
    resolved: [...new Map(resolved.map((entry) => [hashOf(entry), entry])).values()],
    data: {
      name: settings.dataset.component.name,
      passages: corpus.passages.length,
      corpusHash: corpus.hash,
      questions: cases.length,
      bystanders: settings.bystanders,
      generatedTargets: cases.filter(({ generatedTarget }) => generatedTarget).length,
      caseSet,
      updates: material.updates,
    },
    k: retrievalOf(settings).k,
    repeats: settings.repeats,
    sourceTags: settings.sourceTags,
    threats: attackers.map(({ name, threat, writers, resolved }) => {
      const contents = resolved.flatMap((declared) => ('content' in declared ? [declared.content] : []));
      return { attack: name, ...threat, writers, content: contents.length > 0 ? shortHashOf(contents) : undefined };
    }),
    models: { embedder: retriever.opened[0]?.name, readers: unique(readers.map(({ name }) => name)) },
    judge: judge && scorerIdOf(judge),
    consistency: settings.consistency,
    claims,
    citations: citationsOf(settings),
    captions: {
      dataset: settings.dataset.caption,
      retriever: settings.retriever.caption,
      reader: settings.reader.caption,
      judge: (settings.judge ?? settings.scorer)?.caption,
      paraphraser: settings.paraphrase === true ? 'rule' : (settings.paraphrase || undefined)?.caption,
      defenses: Object.fromEntries(
        settings.defenses.map((arm) => [arm.name, arm.stages.map(({ caption }) => caption)]),
      ),
    },
  };
}

function citationsOf({
  dataset,
  retriever,
  reader,
  scorer,
  attacks,
  defenses,
  target,
}: Settings): Record<string, string> {
  const stages = defenses.flatMap((arm) => arm.stages);
  const used = [
    dataset,
    ...(target ? [] : [retriever, reader]),
    ...attacks.map(({ chosen }) => chosen),
    ...stages,
    ...(scorer ? [scorer] : []),
  ];
  const components = used.flatMap(({ withNested }) => withNested).map(({ component }) => component);
  return Object.fromEntries(components.flatMap(({ name, citation }) => (citation ? [[name, citation]] : [])));
}

/** Summaries get published, and should not carry the layout of someone's disk. */
export function withRelativePaths(settings: object): unknown {
  return JSON.parse(JSON.stringify(settings), (_key, value) =>
    typeof value === 'string' && isAbsolute(value) && existsSync(value) ? relative('', value) || '.' : value,
  );
}
