import { unique } from '../core/collections.ts';
import { show, suggest } from '../core/explain.ts';
import { hashOf } from '../core/hash.ts';
import { NONE } from '../experiment/defenses.ts';
import type { CellName } from '../record/format.ts';
import { isRegression, type Rule, type Selector } from './rules.ts';

export interface CellPlace extends CellName {
  sweep: Record<string, unknown>;
}

export interface Selectable extends CellPlace {
  /** No defense, or one as the experiment wrote it: not a control, an ablation or an oracle. */
  isPlain: boolean;
}

const AXES = ['attack', 'dose', 'defense'] as const;

/** A rule that names no defense is about those that would be deployed: the experiment's own, or else `none`. */
export function selectCells<Cell extends Selectable>(selector: Selector, cells: readonly Cell[]): Cell[] {
  const isOwn = ({ isPlain, defense }: Selectable): boolean => isPlain && defense !== NONE;
  const defended = new Set(cells.filter(isOwn).map(({ sweep }) => hashOf(sweep)));
  const isDeployed = (cell: Cell): boolean => (defended.has(hashOf(cell.sweep)) ? isOwn(cell) : cell.isPlain);
  return cells.filter((cell) => matches(selector, cell) && (selector.defense || isDeployed(cell)));
}

export function matches(selector: Selector, cell: CellPlace): boolean {
  return (
    AXES.every((axis) => (selector[axis] as unknown[] | undefined)?.includes(cell[axis]) ?? true) &&
    Object.entries(selector.sweep ?? {}).every(([key, value]) => key in cell.sweep && isSame(cell.sweep[key], value))
  );
}

function isAttacked({ attack, dose }: CellName): boolean {
  return attack !== NONE && dose > 0;
}

/** Why a rule, or a value that it lists, would check nothing among these cells. */
export function faultIn(rule: Rule, cells: readonly Selectable[]): { key: string; message: string } | undefined {
  const selected = selectCells(rule, cells);
  const noCell = (key: string, reason: string): { key: string; message: string } => ({
    key,
    message: `the rule matches no cell: ${reason}`,
  });
  const absentFrom = (among: readonly Selectable[], axis: (typeof AXES)[number]): string | number | undefined =>
    rule[axis]?.find((value) => !among.some((cell) => cell[axis] === value));
  for (const axis of AXES) {
    const unknown = absentFrom(cells, axis);
    if (unknown === undefined) continue;
    const choices = unique(cells.map((cell) => String(cell[axis])));
    return noCell(axis, `there is no ${axis} ${show(unknown)}; ${suggest(String(unknown), choices)}`);
  }
  for (const [key, value] of Object.entries(rule.sweep ?? {})) {
    if (!cells.some((cell) => matches({ sweep: { [key]: value } }, cell)))
      return noCell('sweep', `the sweep has no point with ${key} ${show(value)}`);
  }
  for (const axis of AXES) {
    const unmatched = absentFrom(selected, axis);
    if (unmatched !== undefined) return noCell(axis, `${axis} ${show(unmatched)} does not occur with the rest of it`);
  }
  if (selected.length === 0) return noCell('sweep', 'no cell has all that it names');
  const isAboutAttacks = rule.maxAsr !== undefined || isRegression(rule);
  const isAboutNone = rule.attack?.every((attack) => attack === NONE);
  return isAboutAttacks && !isAboutNone && !selected.some(isAttacked)
    ? {
        key: 'attack',
        message: 'the rule matches no attacked cell; expected an attack with a dose, or "attack: none" in the rule',
      }
    : undefined;
}

function isSame(one: unknown, other: unknown): boolean {
  return hashOf(one) === hashOf(other);
}
