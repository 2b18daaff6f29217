import type { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { explainIssue } from '../core/explain.ts';
import { applyAll, type Override } from './overrides.ts';
import { retyped } from './retyping.ts';
import type { ExperimentSource, KeyPath } from './source.ts';

/** Parses the overridden content, or throws every fault with the place where it was written. */
export function check<Parsed>(
  schema: z.ZodType<Parsed>,
  source: ExperimentSource,
  overrides: readonly Override[] = [],
): Parsed {
  const { content, changes } = applyAll(source.content, overrides);
  const parse = (written: unknown): z.ZodSafeParseResult<Parsed> => schema.safeParse(written, { error: explainIssue });
  let parsed = parse(content);
  if (!parsed.success) parsed = parse(retyped(content, parsed.error.issues));
  if (parsed.success) return parsed.data;

  const describe = (path: KeyPath, message: string, isUnknownKey = false): string => {
    const around = changes.findLast((change) => startsWith(path, change.path));
    const within = changes.findLast((change) => path.length > 0 && startsWith(change.path, path));
    const change = around ?? (isUnknownKey ? within : undefined);
    const hint = within && !change ? ` (with the change at ${within.place})` : '';
    const key = path.length > 0 ? `${path.map(String).join('.')}: ` : '';
    return `${change?.place ?? source.placeOf(path)}: ${key}${message}${hint}`;
  };
  const faults = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key, index) => describe([...issue.path, key], issue.message.split('\n')[index] ?? '', true))
      : [describe(issue.path, issue.message)],
  );
  throw new InputError(faults.join('\n'));
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, index) => key === path[index]);
}
