import { existsSync } from 'node:fs';
import { wilson, Z_95 } from '../statistics/wilson.ts';
import { LIMITS, type Limit, REGRESSIONS, type Regression, type Rule } from './rules.ts';
import { type Selectable, selectCells } from './select.ts';

/** Why not even a perfect result on so many questions would pass a limit, if that is so. */
export function whyUnprovable(name: Limit | Regression, limit: number, questions: number): string | undefined {
  const room = name === 'minAccuracy' ? 1 - limit : limit;
  // No change at all has the same upper end as no success at all.
  if ((wilson(0, questions).high ?? 1) <= room || (name === 'maxErrors' && limit === 0)) return undefined;
  if (room === 0) return `No number of questions can prove ${name} ${limit}.`;
  const needed = Math.ceil((Z_95 ** 2 * (1 - room)) / room);
  return `${questions} questions cannot prove ${name} ${limit}: even a perfect result needs ${needed}.`;
}

/** What would keep each rule from passing, however well the run went. */
export function gateWarnings(rules: readonly Rule[], cells: readonly (Selectable & { questions: number })[]): string[] {
  return rules.flatMap((rule, position) => {
    const fewest = selectCells(rule, cells).reduce((least, { questions }) => Math.min(least, questions), Infinity);
    const reasons = [...LIMITS, ...REGRESSIONS].flatMap((name) =>
      rule[name] === undefined ? [] : (whyUnprovable(name, rule[name], fewest) ?? []),
    );
    if (rule.baseline && !existsSync(rule.baseline)) reasons.push(`There is no baseline at ${rule.baseline} yet.`);
    return reasons.map((reason) => `gate.${position}: ${reason}`);
  });
}
