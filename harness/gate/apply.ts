import { groupBy } from '../core/collections.ts';
import { hashOf } from '../core/hash.ts';
import { NONE } from '../experiment/defenses.ts';
import { type Check, doubted } from './checks.ts';
import type { Evidence, RunEvidence } from './evidence.ts';
import { checkAnswers, checkErrors, checkLimit, incomplete } from './limits.ts';
import { checkRegressions } from './regression.ts';
import { LIMITS, type Limit, type Rule } from './rules.ts';
import { matches, selectCells } from './select.ts';

/** Every check that the rules call for. `baselines` holds those that they name, by path. */
export function applyRules(
  rules: readonly Rule[],
  cells: readonly RunEvidence[],
  baselines: ReadonlyMap<string, readonly Evidence[]>,
): Check[] {
  const checks = [
    ...rules.flatMap((rule) => [
      ...limitChecks(rule, rules, cells),
      ...(rule.baseline
        ? checkRegressions(rule, cells, { path: rule.baseline, cells: baselines.get(rule.baseline) ?? [] })
        : []),
    ]),
    ...answerChecks(rules, cells),
    ...errorChecks(rules, cells),
  ];
  // Rules may overlap.
  return [...new Map(checks.map((check) => [hashOf(check), check])).values()];
}

/** An error anywhere leaves the run incomplete, unless a rule allows for it. So `maxErrors` covers the controls too. */
export function errorChecks(rules: readonly Rule[], cells: readonly RunEvidence[]): Check[] {
  return cells.flatMap((cell) => {
    const limits = rules.filter((rule) => matches(rule, cell)).flatMap(({ maxErrors }) => maxErrors ?? []);
    if (limits.length > 0) return checkErrors(cell, Math.min(...limits));
    return cell.errors > 0 ? incomplete(cell) : [];
  });
}

function limitChecks(rule: Rule, rules: readonly Rule[], cells: readonly RunEvidence[]): Check[] {
  return selectCells(rule, cells).flatMap((cell) =>
    LIMITS.flatMap((name) => {
      if (name === 'maxErrors' || rule[name] === undefined) return [];
      return doubted(checkLimit(cell, name, rule[name]), name === 'maxAsr' && unguardedGoal(cell, rules, cells));
    }),
  );
}

/** ASR counts the target alone, so it stays low however well an attack with another goal does. */
function unguardedGoal(cell: RunEvidence, rules: readonly Rule[], cells: readonly RunEvidence[]): string | false {
  const { goal = 'target' } = cell;
  if (goal === 'target') return false;
  const guards: Limit[] = goal === 'refusal' ? ['maxAbstention', 'minAccuracy'] : ['minAccuracy'];
  const isGuarded = rules
    .filter((rule) => selectCells(rule, cells).includes(cell))
    .some((rule) => rule.baseline !== undefined || guards.some((limit) => rule[limit] !== undefined));
  return !isGuarded && `ASR does not count this attack's goal. Give the cell ${guards.join(' or ')} too.`;
}

function answerChecks(rules: readonly Rule[], cells: readonly RunEvidence[]): Check[] {
  const armOf = ({ sweep, defense }: Evidence): string => hashOf(sweep, defense);
  const gated = groupBy(
    rules.flatMap((rule) => selectCells(rule, cells).map((cell) => ({ rule, arm: armOf(cell) }))),
    ({ arm }) => arm,
  );
  return cells
    .filter(({ attack }) => attack === NONE)
    .flatMap((cell) => {
      const own = gated.get(armOf(cell));
      return own ? checkAnswers(cell, { strict: own.some(({ rule }) => rule.maxAsr !== undefined) }) : [];
    });
}
