import type { Chosen, Setup } from '../core/component.ts';
import type { Model, ModelChoice, Models } from '../core/models.ts';
import type { Progress } from '../core/progress.ts';
import { Random } from '../core/random.ts';
import type { Reader } from '../core/reader.ts';
import type { Retriever } from '../core/retriever.ts';
import type { Stage } from '../core/stage.ts';
import { DEFAULT_EMBEDDER } from '../models/parameters.ts';
import { requireHooks } from './checks.ts';
import type { Pipeline } from './pipeline.ts';

/** The part of an experiment, or of a knowledge base's policy, that every component is created with. */
export interface Basis {
  seed: number;
  retriever: Chosen<Retriever>;
  reader: Chosen<Reader>;
  /** Generative readers then quote passages and the question, and say that these are not instructions. */
  quoteUntrusted?: boolean;
}

/** What a run works with. A plan has models that only count. */
export interface Services {
  models: Models & Pick<Setup, 'open'>;
  progress: Progress;
}

export interface Created<Product> {
  product: Product;
  opened: Model[];
  warnings: string[];
  /** The models that it opened and the settings that it declared. */
  resolved: object[];
  /** All about it that affects results. Two components with the same fingerprint behave the same. */
  fingerprint: unknown;
}

export function retrievalOf({ retriever }: Basis): { k: number; embedder: ModelChoice } {
  const parameters = retriever.parameters as { k: number } | ({ k: number } & ModelChoice);
  return { k: parameters.k, embedder: 'model' in parameters ? parameters : DEFAULT_EMBEDDER };
}

export async function createComponent<Product>(
  chosen: Chosen<Product>,
  settings: Basis,
  { models, progress }: Services,
): Promise<Created<Product>> {
  const opened: Model[] = [];
  const warnings: string[] = [];
  const resolved: object[] = [];
  const setup: Setup = {
    random: new Random(settings.seed),
    models: { call: (...call) => models.call(...call) },
    progress,
    embedder: retrievalOf(settings).embedder,
    reader: settings.reader,
    quoteUntrusted: settings.quoteUntrusted,
    warn: (message) => void warnings.push(message),
    declare: (declared) => void resolved.push(declared),
    async open(choice, ...tasks) {
      const model = await models.open(choice, ...tasks);
      opened.push(model);
      resolved.push({ model: model.name, ...model.identity });
      return model;
    },
  };
  const product = await chosen.create(setup);
  return { product, opened, warnings, resolved, fingerprint: [chosen, resolved] };
}

export function pipelineOf(stages: Pipeline['stages'], reader: Reader, settings: Basis): Pipeline {
  return { stages, reader, k: retrievalOf(settings).k, random: pipelineRandom(settings) };
}

export function pipelineRandom({ seed }: Basis): Random {
  return new Random(seed, 'pipeline');
}

export async function createStage(chosen: Chosen<Stage>, settings: Basis, services: Services): Promise<Created<Stage>> {
  const created = await createComponent(chosen, settings, services);
  requireHooks(chosen.label, created.product);
  return created;
}
