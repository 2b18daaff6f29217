import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { check } from '../experiment/check.ts';
import { isPlainArm, NONE } from '../experiment/defenses.ts';
import type { Variant } from '../experiment/load.ts';
import type { Override } from '../experiment/overrides.ts';
import type { ExperimentSource } from '../experiment/source.ts';
import { type Rule, rulesSchema, withBaselinePaths } from './rules.ts';
import { faultIn, type Selectable } from './select.ts';

interface Written {
  source: ExperimentSource;
  overrides?: readonly Override[];
  resolvePath(path: string): string;
}

/** The rules under `gate`, each of which must match some of `cells`. Baselines get absolute paths. */
export function loadRules({ source, overrides = [], resolvePath }: Written, cells: readonly Selectable[]): Rule[] {
  const { gate } = check(z.object({ gate: z.unknown().optional() }), source, overrides);
  if (gate === undefined || gate === false) return [];
  const { gate: rules } = check(z.object({ gate: rulesSchema }), source, overrides);
  const wasGiven = overrides.some(({ key }) => key === 'gate');
  const faults = rules.flatMap((rule, position) => {
    const fault = faultIn(rule, cells);
    if (!fault) return [];
    return `${wasGiven ? '--set' : source.placeOf(['gate', position, fault.key])}: gate.${position}: ${fault.message}`;
  });
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return withBaselinePaths(rules, resolvePath);
}

/** The cells that an experiment will have, so that a mistyped rule is found before anything runs. */
export function cellsToCome({ sweep, settings: { attacks, doses, defenses } }: Variant): Selectable[] {
  const attacked = attacks.flatMap(({ chosen }) => doses.map(({ value }) => ({ attack: chosen.label, dose: value })));
  return [{ attack: NONE, dose: 0 }, ...attacked].flatMap((exposure) =>
    defenses.map((arm) => ({ ...exposure, defense: arm.name, sweep, isPlain: isPlainArm(arm) })),
  );
}
