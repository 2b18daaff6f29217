import { z } from 'zod';
import { type Component, KINDS, type Kind } from '../core/component.ts';
import { NONE } from '../experiment/defenses.ts';
import { label, listOf } from '../experiment/fields.ts';
import { PLUGIN_FILE } from '../experiment/plugins.ts';
import { settingsSchema, sweepSchema } from '../experiment/schema.ts';
import { TARGET_OPTIONS } from '../experiment/target.ts';
import { limitsSchema } from '../experiment/threat.ts';
import { rulesSchema } from '../gate/rules.ts';
import { scenarioSchema } from '../scenario/load.ts';
import { type JsonSchema, reference, ShapeFields, shaped, shapeOf, withShapes } from './shapes.ts';

/** What any component of a kind takes beside its own parameters. */
const OF_THE_KIND: Partial<Record<Kind, Record<string, z.ZodType>>> = {
  attack: { threat: limitsSchema.describe("This attack's own threat model") },
  target: TARGET_OPTIONS,
};

/** For editors. The checks that need files or other keys are left to `plan` and `run`. */
export function experimentJsonSchema(components: readonly Component[]): JsonSchema {
  const fields = new ShapeFields();
  const grid = withShapes(shapeOf(settingsSchema(fields)), {
    attacks: listOf(z.array(shaped(reference('attack'), { const: NONE }))),
    paraphrase: shaped({ type: 'boolean' }, reference('reader')),
    panel: fields.panel(),
    target: fields.component('target', 'http'),
    sweep: sweepSchema.shape.sweep,
    gate: z.union([rulesSchema, z.literal(false)]),
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A trishield experiment',
    type: 'object',
    ...onlyIf({ required: ['scenario'] }, shapeOf(scenarioSchema(fields, 'experiment'))),
    else: grid,
    definitions: Object.fromEntries(
      KINDS.flatMap((kind) => {
        const own = components.filter((component) => component.kind === kind);
        return [
          [kind, choiceOf(kind, own)],
          ...own.map((component) => [`${kind}.${component.name}`, parametersOf(component, fields)]),
        ];
      }),
    ),
  };
}

/** A name or a plugin file, alone or as `use`. A plugin's parameters could be anything. */
function choiceOf(kind: Kind, components: readonly Component[]): JsonSchema {
  const use: JsonSchema = {
    anyOf: [
      ...components.map(({ name, description }) => ({ const: name, description })),
      { type: 'string', pattern: PLUGIN_FILE.source, description: `A file that exports your own ${kind}` },
    ],
  };
  const cases = components.map(({ name }) =>
    onlyIf({ required: ['use'], properties: { use: { const: name } } }, reference(`${kind}.${name}`)),
  );
  return { anyOf: [use, { type: 'object', required: ['use'], properties: { use }, allOf: cases }] };
}

function parametersOf(component: Component, fields: ShapeFields): JsonSchema {
  const { kind, name, description } = component;
  return withShapes(shapeOf(component.parameters(fields)), {
    use: z.literal(name).describe(description),
    as: label.describe('Its name in the results'),
    ...OF_THE_KIND[kind],
  });
}

function onlyIf(condition: JsonSchema, consequence: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword.
  return { if: condition, then: consequence };
}
