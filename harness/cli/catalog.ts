import { BUILT_IN } from '../components.ts';
import { type Component, KINDS } from '../core/component.ts';
import { InputError } from '../core/errors.ts';
import { suggest } from '../core/explain.ts';
import { describeParameters, type ParameterDescription } from '../experiment/describe.ts';
import { shippedExperiments } from '../experiment/shipped.ts';
import { fileSource } from '../experiment/source.ts';

const EXPERIMENTS = 'experiments';

interface Entry extends Pick<Component, 'kind' | 'name' | 'description' | 'citation' | 'threshold'> {
  parameters: ParameterDescription[];
}

export interface Catalog {
  experiments: { name: string; description: string }[];
  components: Entry[];
}

/** Everything, or only the component or the kind that `wanted` names. */
export async function catalogOf(wanted?: string): Promise<Catalog> {
  const isWanted = (...names: string[]): boolean => !wanted || names.includes(wanted) || names.includes(`${wanted}s`);
  const components = BUILT_IN.filter(({ kind, name }) => isWanted(`${kind}s`, name)).map(entryOf);
  const experiments = isWanted(EXPERIMENTS) ? await describeExperiments() : [];
  if (components.length + experiments.length > 0) return { experiments, components };
  const names = [EXPERIMENTS, ...KINDS.map((kind) => `${kind}s`), ...BUILT_IN.map(({ name }) => name)];
  throw new InputError(`There is no "${wanted}" to list; ${suggest(wanted ?? '', names)}`);
}

export function catalogText({ experiments, components }: Catalog): string {
  const sections = KINDS.flatMap((kind) => {
    const own = components.filter((component) => component.kind === kind);
    return own.length > 0 ? [`${kind}s\n\n${own.map(componentText).join('\n\n')}`] : [];
  });
  const lines = experiments.map(({ name, description }) => `  ${name}: ${description}`);
  return [...(lines.length > 0 ? [[EXPERIMENTS, '', ...lines].join('\n')] : []), ...sections].join('\n\n');
}

function entryOf(component: Component): Entry {
  const { kind, name, description, citation, threshold } = component;
  return { kind, name, description, citation, threshold, parameters: describeParameters(component) };
}

function componentText(component: Entry): string {
  return [
    `  ${component.name}: ${component.description}`,
    ...(component.citation ? [`    Source: ${component.citation}`] : []),
    ...(component.threshold ? [`    trishield calibrate can set its ${component.threshold}`] : []),
    ...component.parameters.map(
      ({ name, fallback, description }) => `    ${name.padEnd(20)} ${description} [${fallback}]`,
    ),
  ].join('\n');
}

function describeExperiments(): Promise<Catalog['experiments']> {
  return Promise.all(
    [...shippedExperiments()].map(async ([name, file]) => {
      const { description } = (await fileSource(file)).content as { description: string };
      return { name, description };
    }),
  );
}
