import type { z } from 'zod';
import { check } from '../experiment/check.ts';
import { objectSource } from '../experiment/source.ts';

/** Checks what a caller passed, who may have had no type checker. `what` starts the message. */
export function checked<Parsed>(schema: z.ZodType<Parsed>, given: unknown, what: string): Parsed {
  return schema.safeParse(given).data ?? check(schema, objectSource(given as object, what));
}
