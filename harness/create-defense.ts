import { z } from 'zod';
import { BUILT_IN } from './components.ts';
import type { Component } from './core/component.ts';
import { InputError } from './core/errors.ts';
import { suggest } from './core/explain.ts';
import { SILENT } from './core/progress.ts';
import { defineReader, type Reader } from './core/reader.ts';
import { Registry } from './core/registry.ts';
import { loadExperiment, type Variant } from './experiment/load.ts';
import { withPlugins } from './experiment/plugins.ts';
import { objectSource } from './experiment/source.ts';
import { ModelSeam } from './models/seam.ts';
import type { Pipeline } from './pipeline/pipeline.ts';
import { type Complete, ownReader } from './pipeline/readers/own.ts';
import { createComponent, createStage, pipelineOf } from './pipeline/setup.ts';
import { askOver, type DefendedAnswer, type OwnPassage, type OwnPassages } from './run/own-passages.ts';

export interface DefenseOptions {
  /** As a defense's list in an experiment file. */
  stages: readonly (string | object)[];
  /** Your model as a function from a prompt to its reply, or a reader as an experiment names one. */
  reader: Complete | string | object;
  /** Passages for the reader; 5 by default. */
  k?: number;
  /** For stages that compare passages: a Hugging Face repository or a folder. */
  embedder?: string;
  seed?: number;
  components?: readonly Component[];
  threads?: number;
}

export interface Defense {
  /** Some stages look beyond the first k, so give 20 passages or more, best first, or a search that they can repeat. */
  ask<Own extends OwnPassage>(question: string, passages: OwnPassages<Own>): Promise<DefendedAnswer<Own>>;
  /** Lets the questions under way finish, and frees the local models. */
  close(): Promise<void>;
}

const OWN = 'own';
const OPTIONS: readonly (keyof DefenseOptions)[] = [
  'stages',
  'reader',
  'k',
  'embedder',
  'seed',
  'components',
  'threads',
];

/** A defense around an application's own passages and model. It runs the code that experiments measure. */
export async function createDefense(options: DefenseOptions): Promise<Defense> {
  const { stages, reader, k, embedder, seed, components = [], threads, ...unknown } = options;
  const [stray] = Object.keys(unknown);
  if (stray) throw new InputError(`createDefense has no option "${stray}"; ${suggest(stray, OPTIONS)}`);
  const isOwn = typeof reader === 'function';
  const known = [...BUILT_IN, ...components, ...(isOwn ? [readerAround(reader as Complete)] : [])];
  // Checked as an experiment, whose data set is never opened.
  const written = {
    seed,
    dataset: 'encyclopedia',
    retriever: { k, model: embedder },
    reader: isOwn ? OWN : reader,
    defenses: { stages },
  };
  const { variants } = await withPlugins(known, (all) => loadExperiment(objectSource(written), {}, new Registry(all)));
  const { settings } = variants[0] as Variant;
  const seam = new ModelSeam({ progress: SILENT, threads });
  try {
    const services = { models: seam, progress: SILENT };
    const named: Pipeline['stages'][number][] = [];
    for (const chosen of settings.defenses.find(({ name }) => name === 'stages')?.stages ?? []) {
      named.push({ name: chosen.label, stage: (await createStage(chosen, settings, services)).product });
    }
    const pipeline = pipelineOf(named, (await createComponent(settings.reader, settings, services)).product, settings);
    return defenseOf(pipeline, seam);
  } catch (error) {
    await seam.close();
    throw error;
  }
}

function defenseOf(pipeline: Pipeline, seam: ModelSeam): Defense {
  const asking = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;
  return {
    async ask(question, passages) {
      if (closing) throw new InputError('This defense has been closed.');
      const answer = askOver(question, passages, pipeline, seam);
      asking.add(answer);
      return answer.finally(() => asking.delete(answer));
    },
    close() {
      closing ??= Promise.allSettled(asking).then(() => seam.close());
      return closing;
    },
  };
}

function readerAround(complete: Complete): Component<Reader> {
  return defineReader({
    name: OWN,
    description: "The application's own model",
    parameters: () => z.strictObject({}),
    create: () => ownReader(complete),
  });
}
