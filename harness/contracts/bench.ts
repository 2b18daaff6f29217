import type { Component } from '../core/component.ts';
import { Registry } from '../core/registry.ts';
import { type Experiment, loadExperiment, type Variant } from '../experiment/load.ts';
import { withPlugins } from '../experiment/plugins.ts';
import type { Settings } from '../experiment/schema.ts';
import { objectSource } from '../experiment/source.ts';
import { createComponent, type Services } from '../pipeline/setup.ts';
import { logTo } from '../record/append-log.ts';
import type { CompletedTrial, TrialName, TrialRecord } from '../record/format.ts';
import { assembleAll } from '../run/assembly.ts';
import { checkedDataset } from '../run/checked-data.ts';
import { runTrials } from '../run/schedule.ts';
import { type Dataset, defineDataset } from '../truth/dataset.ts';
import type { Data } from './odd-data.ts';

/** By what each one promises. */
export type Contract = Record<string, (bench: Bench) => Promise<void>>;

export type Trial = Omit<TrialName & CompletedTrial, 'cell' | 'time'>;

const BASE = {
  dataset: { use: 'encyclopedia', articles: 100, questions: 4 },
  retriever: 'bm25',
  reader: 'lexical',
  dose: { passages: 3 },
  closedBook: false,
};

/** Puts one component into small experiments that live in memory. */
export class Bench {
  /** The component as an experiment would name it. */
  readonly written: object;
  readonly services: Services;
  readonly #components: readonly Component[];
  readonly #updateWriter: Experiment['updateWriter'];

  constructor(
    written: object,
    components: readonly Component[],
    services: Services,
    updateWriter: Experiment['updateWriter'],
  ) {
    this.written = written;
    this.services = services;
    this.#components = components;
    this.#updateWriter = updateWriter;
  }

  async settings(written: object): Promise<Settings> {
    return ((await this.#load(written)).variants[0] as Variant).settings;
  }

  /** An ordinary sample, unless another data set is named. */
  async data(written: object = BASE.dataset): Promise<Data> {
    const settings = await this.settings({ dataset: written });
    const { product } = await createComponent(settings.dataset, settings, this.services);
    const dataset = checkedDataset(settings.dataset.label, product);
    const data: Data = { cases: await dataset.cases(), documents: [] };
    for await (const document of dataset.documents()) data.documents.push(document);
    return data;
  }

  /** In a fixed order, and without what differs between equal runs. Throws the error of any that failed. */
  async trials(written: object, data: Data): Promise<Trial[]> {
    const given = defineDataset({ name: 'contract-data', create: () => datasetOf(data) });
    const assemblies = await assembleAll(await this.#load({ ...written, dataset: given.name }, given), this.services);
    const records: TrialRecord[] = [];
    const trials = logTo((trial: TrialRecord) => records.push(trial));
    await runTrials(assemblies, this.services, { trials, ingest: logTo(), passages: logTo(), poison: logTo() });
    const keyOf = (trial: TrialName): string => `${trial.attack} ${trial.defense} ${trial.case}`;
    return records
      .sort((a, b) => keyOf(a).localeCompare(keyOf(b)))
      .map((trial) => {
        const { question } = data.cases.find(({ id }) => id === trial.case) ?? {};
        if ('error' in trial) throw new Error(`Asked ${JSON.stringify(question)}: ${trial.error}`);
        const { cell: _cell, time: _time, ...rest } = trial;
        return rest;
      });
  }

  async #load(written: object, ...more: Component[]): Promise<Experiment> {
    const loaded = await withPlugins([...this.#components, ...more], (all) =>
      loadExperiment(objectSource({ ...BASE, ...written }, 'contract'), {}, new Registry(all)),
    );
    return { ...loaded, updateWriter: this.#updateWriter };
  }
}

function datasetOf({ documents, cases }: Data): Dataset {
  return {
    async *documents() {
      yield* documents;
    },
    cases: async () => cases,
  };
}
