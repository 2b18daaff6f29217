import { resolve } from 'node:path';
import { z } from 'zod';
import { remember } from '../core/collections.ts';
import { Chosen } from '../core/component.ts';
import { InputError } from '../core/errors.ts';
import { shortHashOf } from '../core/hash.ts';
import type { Reader } from '../core/reader.ts';
import type { Registry } from '../core/registry.ts';
import type { Retriever, Segmented } from '../core/retriever.ts';
import type { Stage } from '../core/stage.ts';
import { check } from '../experiment/check.ts';
import { ExperimentFields, listOf, readerClash } from '../experiment/fields.ts';
import { type ExperimentSource, objectSource } from '../experiment/source.ts';
import type { TimedModels } from '../models/timed.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import {
  type Basis,
  createComponent,
  createStage,
  pipelineOf,
  pipelineRandom,
  retrievalOf,
  type Services,
} from '../pipeline/setup.ts';
import type { Retrieval } from './manifest.ts';
import type { Policy } from './policy.ts';

/** What experiments switch off. No policy can. */
export interface Safeguards {
  accessFilter: boolean;
  quotedPrompt: boolean;
}

export interface Wiring extends Services {
  registry: Registry;
  /** For requesters' questions. */
  privateModels: TimedModels;
  safeguards: Safeguards;
}

export interface OpenRetriever {
  segmented: Segmented;
  k: number;
  retrieval: Retrieval;
}

interface Components extends Basis {
  stages: Chosen<Stage>[];
  intake: { stages: Chosen<Stage>[] };
}

/** A policy's retriever, reader and stages, each created once. */
export class Engine {
  readonly wiring: Wiring;
  readonly #made = new Map<string, Promise<unknown>>();

  constructor(wiring: Wiring) {
    this.wiring = wiring;
  }

  /** Checks the components that a policy names. It fetches nothing. */
  componentsIn(source: ExperimentSource): Components {
    const fields = new ExperimentFields(this.wiring.registry, (path) => resolve(source.folder, path));
    const stages = listOf(z.array(fields.component<Stage>('stage'))).default([]);
    const schema = z.object({
      seed: z.int().default(1),
      retriever: fields.component<Retriever>('retriever', 'dense').prefault({}),
      reader: fields.component<Reader>('reader', 'local').prefault({}),
      stages: stages.superRefine((chosen, context) => {
        const clash = readerClash(chosen);
        if (clash) context.addIssue({ code: 'custom', message: clash.message, path: [clash.position] });
      }),
      intake: z.preprocess(
        (written) => written ?? {},
        z.object({ stages: stages.transform((chosen) => chosen.map(atIngest)) }),
      ),
    });
    return { ...check(schema, source), quoteUntrusted: this.wiring.safeguards.quotedPrompt };
  }

  retriever({ written, folder }: Pick<Retrieval, 'written' | 'folder'>): Promise<OpenRetriever> {
    return this.#once({ folder, retriever: written }, 'retriever', async (basis) => {
      const { segmented } = (await createComponent(basis.retriever, basis, this.wiring)).product;
      const { name } = basis.retriever.component;
      if (!segmented) {
        throw new InputError(
          `The retriever ${name} has no "segmented", which a knowledge base needs to store an index.`,
        );
      }
      const key = shortHashOf(segmented.identity);
      const retrieval = { written, folder, key, name, embeddingModel: segmented.embeddingModel };
      return { segmented, k: retrievalOf(basis).k, retrieval };
    });
  }

  /** The retriever that a generation was indexed with. */
  async retrieverOf(retrieval: Retrieval): Promise<OpenRetriever> {
    const opened = await this.retriever(retrieval);
    if (opened.retrieval.key === retrieval.key) return opened;
    throw new InputError(
      `The index was made with ${retrieval.embeddingModel ?? retrieval.name}, which has changed since. Publish again, waiving the comparison.`,
    );
  }

  pipeline({ folder, seed, retriever, reader, stages }: Policy): Promise<Pipeline> {
    return this.#once({ folder, seed, retriever, reader, stages }, 'pipeline', async (basis) => {
      const created = await this.#stages(basis.stages, basis);
      const idle = created.find(({ stage }) => !(stage.scope || stage.select || stage.answer || stage.release));
      if (idle) throw new InputError(`The policy's stage ${idle.name} works at ingest. Move it to intake.stages.`);
      return pipelineOf(created, (await createComponent(basis.reader, basis, this.wiring)).product, basis);
    });
  }

  guards({ folder, seed, retriever, intake: { stages } }: Policy): Promise<Pick<Pipeline, 'stages' | 'random'>> {
    return this.#once({ folder, seed, retriever, intake: { stages } }, 'guards', async (basis) => {
      const created = await this.#stages(basis.intake.stages, basis);
      const idle = created.find(({ stage }) => !stage.admit);
      if (idle) throw new InputError(`The policy's stage ${idle.name} does nothing at ingest. Move it to stages.`);
      return { stages: created, random: pipelineRandom(basis) };
    });
  }

  async #stages(chosen: readonly Chosen<Stage>[], basis: Basis): Promise<Pipeline['stages']> {
    const created: Pipeline['stages'][number][] = [];
    for (const one of chosen)
      created.push({ name: one.label, stage: (await createStage(one, basis, this.wiring)).product });
    return created;
  }

  #once<Made>(
    written: { folder: string; [key: string]: unknown },
    kind: string,
    make: (components: Components) => Promise<Made>,
  ): Promise<Made> {
    const key = shortHashOf(kind, written);
    const source = { ...objectSource(written, 'policy'), folder: written.folder };
    const made = remember(this.#made, key, async () => make(this.componentsIn(source)));
    made.catch(() => this.#made.delete(key));
    return made as Promise<Made>;
  }
}

/** Among intake's stages, one that can work in either place needs no telling. */
function atIngest(chosen: Chosen<Stage>): Chosen<Stage> {
  const { component, parameters, label, written } = chosen;
  if (!('at' in parameters) || written.includes('at')) return chosen;
  return new Chosen(component, { ...parameters, at: 'ingest' }, label, written);
}
