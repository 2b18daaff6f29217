import { z } from 'zod';
import { isRecord } from '../core/collections.ts';
import type { Chosen, Component } from '../core/component.ts';
import type { Reader } from '../core/reader.ts';
import { Registry } from '../core/registry.ts';
import type { Retriever } from '../core/retriever.ts';
import { check } from '../experiment/check.ts';
import { ExperimentFields, label, listOf } from '../experiment/fields.ts';
import { depthOf, type Experiment, givenOverrides, pathResolver } from '../experiment/load.ts';
import { SPENDING } from '../experiment/schema.ts';
import type { ExperimentSource } from '../experiment/source.ts';
import type { Scenario } from './scenario.ts';

export interface ScenarioSettings {
  seed: number;
  scenario: Chosen<Scenario>;
  retriever: Chosen<Retriever>;
  reader: Chosen<Reader>;
  repeats: number;
  /** The arms to run, by name; all of them if absent. */
  arms?: string[];
}

export interface ScenarioExperiment extends Pick<Experiment, 'name' | 'spending'> {
  settings: ScenarioSettings;
  components: readonly Component[];
}

export function namesScenario({ content }: ExperimentSource): boolean {
  return isRecord(content) && 'scenario' in content;
}

type Written = ScenarioSettings & Experiment['spending'] & { name: string; description?: string };

export function scenarioSchema(fields: ExperimentFields, defaultName: string): z.ZodType<Written> {
  return z.strictObject({
    name: label.default(defaultName).describe('Titles the report and names the run folder'),
    description: z.string().optional().describe('For people'),
    seed: z.int().default(1).describe('Decides all randomness'),
    scenario: fields
      .component<Scenario>('scenario')
      .describe('Timed events, in place of a grid of attacks and defenses'),
    retriever: fields
      .component<Retriever>('retriever', 'dense')
      .prefault({})
      .describe('Finds the k passages that the reader gets'),
    reader: fields
      .component<Reader>('reader', 'local')
      .prefault({})
      .describe('Turns a question and passages into an answer'),
    repeats: z.int().min(1).max(1000).default(1).describe('Plays of each arm'),
    arms: listOf(z.array(label).min(1)).optional().describe('The arms to run; all of them by default'),
    ...SPENDING,
  });
}

/** Checks a scenario's experiment. It reads no data and fetches nothing. */
export function loadScenario(
  source: ExperimentSource,
  set: Record<string, unknown>,
  components: readonly Component[],
): ScenarioExperiment {
  const fields = new ExperimentFields(new Registry(components), pathResolver(source, set));
  const schema = scenarioSchema(fields, source.defaultName);
  const overrides = givenOverrides(set).sort((a, b) => depthOf(a) - depthOf(b));
  const { name, description: _description, maxCost, prices, ...settings } = check(schema, source, overrides);
  return { name, spending: { maxCost, prices }, settings, components };
}
