import { z } from 'zod';
import type { Chosen, Kind } from '../core/component.ts';
import { Registry } from '../core/registry.ts';
import { ExperimentFields } from '../experiment/fields.ts';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

export const reference = (name: string): JsonSchema => ({ $ref: `#/definitions/${name}` });

/** For a value whose zod schema is a transform, which says nothing of its shape. */
export function shaped<Value>(...choices: JsonSchema[]): z.ZodType<Value> {
  return z.unknown().meta({ anyOf: choices }) as z.ZodType<Value>;
}

/** Gives references to the components' definitions, and looks nothing up. */
export class ShapeFields extends ExperimentFields {
  constructor() {
    super(new Registry([]), (path) => path);
  }

  override component<Product>(kind: Kind, defaultName?: string): z.ZodType<Chosen<Product>> {
    return shaped(reference(kind), ...(defaultName ? [reference(`${kind}.${defaultName}`)] : []));
  }

  override panel(): ReturnType<ExperimentFields['panel']> {
    return shaped({ const: 'local' }, { type: 'array', minItems: 1, items: reference('reader') }).optional() as never;
  }
}

/** What may be written for `schema`. */
export function shapeOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...shape } = z.toJSONSchema(schema, {
    target: 'draft-07',
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      if (!(zodSchema instanceof z.ZodPipe && zodSchema.in instanceof z.ZodTransform)) return;
      const { description, ...read } = jsonSchema;
      for (const key of Object.keys(read)) delete jsonSchema[key];
      jsonSchema.anyOf = [read, ...otherSpellings(read)];
    },
  });
  return shape;
}

/** What a preprocessed value may be written as: one item or nothing for a list, and else text, such as 15% or all. */
function otherSpellings({ type, items = {}, minItems }: JsonSchema): JsonSchema[] {
  if (type !== 'array') return [{ type: 'string' }];
  return minItems ? [items as JsonSchema] : [items as JsonSchema, { type: 'null' }];
}

/** The keys of an object's shape, with some replaced. A replaced key keeps its description. */
export function withShapes(object: JsonSchema, replacements: Record<string, z.ZodType>): JsonSchema {
  const replaced = Object.entries(replacements).map(([key, schema]) => {
    const { description } = (object.properties?.[key] ?? {}) as JsonSchema;
    return [key, { description, ...shapeOf(schema) }];
  });
  return { ...object, properties: { ...object.properties, ...Object.fromEntries(replaced) } };
}
