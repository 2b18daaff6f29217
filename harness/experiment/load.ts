import { resolve } from 'node:path';
import { z } from 'zod';
import { isRecord, stringsIn, unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Registry } from '../core/registry.ts';
import { cellsToCome, loadRules } from '../gate/load.ts';
import type { Rule } from '../gate/rules.ts';
import type { UpdateWriter } from '../truth/updates.ts';
import { check, startsWith } from './check.ts';
import { ExperimentFields } from './fields.ts';
import { applyAll, applyOverride, type Override } from './overrides.ts';
import { type Settings, settingsSchema, sweepSchema } from './schema.ts';
import type { ExperimentSource, KeyPath } from './source.ts';
import { checkTarget, overridesForTarget } from './target.ts';

export interface Variant {
  /** The value of each swept key. */
  sweep: Record<string, unknown>;
  /** The keys that were set from outside the experiment, and may affect its results. */
  changed: string[];
  settings: Settings;
}

export interface Experiment {
  name: string;
  /** What one invocation may spend, in US dollars, and the prices that replace the built-in ones. */
  spending: Pick<Settings, 'maxCost' | 'prices'>;
  variants: Variant[];
  /** Empty where it has no gate. */
  gate: Rule[];
  updateWriter: UpdateWriter;
}

const MAX_VARIANTS = 1000;
const WITHOUT_EFFECT = /^(name|description|sweep|gate|maxCost|prices)(\.|$)/;

/** Checks an experiment at every point of its sweep. It reads no data and fetches nothing. */
export function loadExperiment(
  source: ExperimentSource,
  set: Record<string, unknown>,
  registry: Registry,
): Omit<Experiment, 'updateWriter'> {
  const given = givenOverrides(set);
  const resolvePath = pathResolver(source, set);
  const settingsOf = (overrides: Override[]): Settings => {
    const plainFields = new ExperimentFields(registry, resolvePath);
    const hasPanel = check(z.object({ panel: z.unknown().optional() }), source, overrides).panel !== undefined;
    const panel = hasPanel ? check(z.object({ panel: plainFields.panel() }), source, overrides).panel : undefined;
    const schema = settingsSchema(new ExperimentFields(registry, resolvePath, panel), panel).superRefine(checkTarget);
    return check(schema, source, [...overrides, ...overridesForTarget(source, overrides)]);
  };

  const { sweep } = check(sweepSchema, source, given);
  const axes = Object.entries(sweep)
    .map(([key, values]) => axisOf(key, values, source, given))
    .filter(([first]) => first && !isFixed(first, given, source.content));
  const size = axes.reduce((product, axis) => product * axis.length, 1);
  if (size > MAX_VARIANTS) {
    throw new InputError(`${source.placeOf(['sweep'])}: sweep: expected at most ${MAX_VARIANTS} points, got ${size}`);
  }
  const variants = combinations(axes).map((point) => ({
    sweep: Object.fromEntries(point.map(({ key, value }) => [key, value])),
    changed: Object.keys(set).filter((key) => !WITHOUT_EFFECT.test(key)),
    // Outer keys go first, so that none replaces a key inside it.
    settings: settingsOf([...given, ...point].sort((a, b) => depthOf(a) - depthOf(b))),
  }));
  const { name = source.defaultName, maxCost, prices } = (variants[0] as Variant).settings;
  const gate = loadRules({ source, overrides: given, resolvePath }, variants.flatMap(cellsToCome));
  return { name, spending: { maxCost, prices }, variants, gate };
}

export function givenOverrides(set: Record<string, unknown>): Override[] {
  return Object.entries(set).map(([key, value]) => ({ key, value, place: '--set' }));
}

/** A path typed on the command line starts from where the user is. */
export function pathResolver(source: ExperimentSource, set: Record<string, unknown>): (path: string) => string {
  const givenTexts = new Set(stringsIn(set));
  return (path) => resolve(givenTexts.has(path) ? '' : source.folder, path);
}

export const depthOf = ({ key }: Override): number => key.split('.').length;

/** Setting a swept key fixes it, however the key is spelled, and also as a part of the setting around it. */
function isFixed(swept: Override, given: readonly Override[], content: unknown): boolean {
  const holds = (value: unknown, [step, ...rest]: KeyPath): boolean =>
    step === undefined ||
    (isRecord(value) ? step in value && holds(value[String(step)], rest) : step === 'use' && typeof value === 'string');
  const changed = applyAll(content, given);
  const { path } = applyOverride(changed.content, swept);
  return changed.changes.some(
    (change, index) => startsWith(path, change.path) && holds(given[index]?.value, path.slice(change.path.length)),
  );
}

function axisOf(key: string, values: unknown[], source: ExperimentSource, given: readonly Override[]): Override[] {
  const wasGiven = given.some((override) => ['sweep', `sweep.${key}`].includes(override.key));
  const placeOf = (...path: KeyPath): string => (wasGiven ? '--set' : source.placeOf(['sweep', key, ...path]));
  if (WITHOUT_EFFECT.test(key)) {
    throw new InputError(
      `${placeOf()}: sweep.${key}: expected a setting that affects results, such as seed or retriever.k`,
    );
  }
  if (unique(values.map((value) => JSON.stringify(value))).length < values.length) {
    throw new InputError(`${placeOf()}: sweep.${key}: expected each value once`);
  }
  return values.map((value, index) => ({ key, value, place: placeOf(index) }));
}

function combinations<Item>(axes: readonly Item[][]): Item[][] {
  return axes.reduce<Item[][]>((points, axis) => points.flatMap((point) => axis.map((item) => [...point, item])), [[]]);
}
