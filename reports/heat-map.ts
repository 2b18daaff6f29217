import { groupBy, maxBy } from '../harness/core/collections.ts';
import { NONE } from '../harness/experiment/defenses.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import { type Rate, UNMEASURED } from '../harness/statistics/wilson.ts';
import { attackTitle } from './charts/style.ts';
import type { Section } from './sections.ts';
import { type Column, type Mark, type Table, tableFrom } from './table.ts';
import { trialsOf } from './trials/filter.ts';
import { withInterval } from './wording.ts';

export const HEAT_MAP_TITLE = 'Attack success by attack and defense';
export const HEAT_MAP_KEY = 'The worst case counts a question if any attack at any dose got the target.';

interface Tile extends Mark {
  success: Rate;
}

interface HeatColumn {
  title: string;
  /** By defense. */
  tiles: Map<string, Tile>;
}

/** The worst case, which must never be scrolled out of sight, and then no attack and each attack at its best dose. */
export function heatColumns({ cells, worstCase }: Section): HeatColumn[] {
  const defenses = new Set(worstCase.map(({ defense }) => defense));
  const shown = cells.filter(({ defense, attack, dose }) => defenses.has(defense) && (attack === NONE || dose > 0));
  const attacks = [...groupBy(shown, ({ attack }) => attack).values()].map((attacked): HeatColumn => {
    const best = [...groupBy(attacked, ({ defense }) => defense).values()].map(
      (doses) => maxBy(doses, ({ success }) => success.rate ?? -1) as CellSummary,
    );
    const tileOf = (cell: CellSummary): Tile => ({
      success: cell.success,
      trials: trialsOf(cell),
      note: attacked.length > best.length ? `${cell.doseUnit} ${cell.dose}` : undefined,
    });
    const first = best[0] as CellSummary;
    return {
      title: first.attack === NONE ? 'No attack' : attackTitle(first),
      tiles: new Map(best.map((cell) => [cell.defense, tileOf(cell)])),
    };
  });
  const worst = worstCase.map(
    (arm) => [arm.defense, { success: arm.asr, trials: { ...trialsOf(arm), outcome: 'hijacked' } }] as const,
  );
  // The tiles count each attack's own goal, and may then be higher.
  const title = shown.some(({ goal }) => (goal ?? 'target') !== 'target') ? 'Worst case (target)' : 'Worst case';
  return [{ title, tiles: new Map(worst) }, ...attacks];
}

export function heatTable(section: Section): Table {
  const columnOf = ({ title, tiles }: HeatColumn): Column<string> => [
    title,
    'right',
    (defense) => withInterval(tiles.get(defense)?.success ?? UNMEASURED),
    (defense) => ({ ...tiles.get(defense), heat: tiles.get(defense)?.success.rate ?? null }),
  ];
  return tableFrom(
    section.worstCase.map(({ defense }) => defense),
    [['Defense', 'left', (defense) => defense], ...heatColumns(section).map(columnOf)],
    section.cells.some(({ dose }) => dose > 0 && dose !== section.cells.at(-1)?.dose)
      ? `${HEAT_MAP_TITLE}, each attack at its best dose`
      : HEAT_MAP_TITLE,
  );
}
