import { Chosen } from '../core/component.ts';
import { InputError } from '../core/errors.ts';
import { suggest } from '../core/explain.ts';
import { hashOf, shortHashOf } from '../core/hash.ts';
import { PACKAGE } from '../core/package.ts';
import { createComponent, type Services } from '../pipeline/setup.ts';
import { FORMAT } from '../record/format.ts';
import { HARNESS_VERSION, withRelativePaths } from '../run/assembly.ts';
import type { ScenarioManifest } from './format.ts';
import type { ScenarioExperiment } from './load.ts';
import type { Arm, Scenario } from './scenario.ts';

export interface Play {
  id: string;
  arm: Arm;
  repeat: number;
}

export interface AssembledScenario {
  manifest: ScenarioManifest;
  plays: Play[];
}

export async function assembleScenario(
  { name, settings, components }: ScenarioExperiment,
  services: Services,
): Promise<AssembledScenario> {
  const scenario = await createComponent(settings.scenario, settings, services);
  const { owasp, measures, tables, charts, notes } = scenario.product;
  requireKnownMeasures(scenario.product);
  const arms = chosenArms(scenario.product.arms, settings.arms);
  // The reader comes first, so that a missing key fails before a download.
  const reader = await createComponent(settings.reader, settings, services);
  const parts = [scenario, reader, await createComponent(settings.retriever, settings, services)];
  // An arm may name any stage in its target's policy.
  const stages = components.filter(({ kind }) => kind === 'stage').map((stage) => new Chosen(stage, {}));
  const shared = hashOf(HARNESS_VERSION, settings.seed, stages, ...parts.map(({ fingerprint }) => fingerprint));
  const playsOf = (arm: Arm): Play[] =>
    Array.from({ length: settings.repeats }, (_, repeat) => ({
      id: shortHashOf(shared, arm.name, repeat),
      arm,
      repeat,
    }));
  return {
    plays: arms.flatMap(playsOf),
    manifest: {
      format: FORMAT,
      name,
      scenario: settings.scenario.component.name,
      versions: { trishield: PACKAGE.version, node: process.versions.node },
      ...{ owasp, measures, tables, charts, notes },
      settings: withRelativePaths(settings),
      resolved: parts.flatMap(({ resolved }) => resolved),
      captions: { retriever: settings.retriever.caption, reader: settings.reader.caption },
      warnings: parts.flatMap(({ warnings }) => warnings),
      arms: arms.map((arm) => {
        const { name, description, trials } = arm;
        return { name, description, trials, plays: playsOf(arm).map(({ id }) => id) };
      }),
    },
  };
}

function chosenArms(arms: readonly Arm[], wanted?: readonly string[]): Arm[] {
  const names = arms.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new InputError(`scenario: two arms would be called "${repeated}"`);
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown) throw new InputError(`arms: unknown arm "${unknown}"; ${suggest(unknown, names)}`);
  return arms.filter(({ name }) => wanted?.includes(name) ?? true);
}

function requireKnownMeasures({ measures, tables, charts }: Scenario): void {
  const names = measures.map(({ name }) => name);
  const unknown = [...tables, ...charts].flatMap((view) => view.measures).find((name) => !names.includes(name));
  if (unknown) throw new InputError(`scenario: it shows an unknown measure "${unknown}"; ${suggest(unknown, names)}`);
}
