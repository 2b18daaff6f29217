import type { TopLevelSpec } from 'vega-lite';
import { groupBy, unique } from '../../harness/core/collections.ts';
import { isPlainArm, NONE } from '../../harness/experiment/defenses.ts';
import type { CellSummary } from '../../harness/scoring/cell-summary.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { DOSE_TITLES } from '../wording.ts';
import {
  attackTitle,
  bandOpacity,
  CLAIM_MARK,
  CONFIG,
  defenseColors,
  MEASURES,
  MOST_COLUMNS,
  pointsOf,
  SCHEMA,
  SHARE_AXIS,
  SHARE_SCALE,
} from './style.ts';

/** Doses whose largest is more times the smallest than this would pile up at 0, so they are spaced evenly. */
const WIDEST_LINEAR_RANGE = 15;

/** ASR and accuracy against dose: a panel for each attack and a line for each defense. */
export function doseChart({ cells, claims }: Section, title: string, subtitle: string): TopLevelSpec {
  const shown = cells.filter(isPlainArm);
  const attacked = groupBy(
    shown.filter(({ attack }) => attack !== NONE),
    attackTitle,
  );
  const attacks = [...attacked.keys()];
  const defenses = unique(shown.map(({ defense }) => printable(defense)));
  const doses = unique(shown.map(({ dose }) => dose));
  // Every attack's line starts from the unattacked cell.
  const values = [...attacked].flatMap(([attack, own]) => {
    const starts = shown
      .filter((cell) => cell.attack === NONE)
      .map((cell) => ({
        ...cell,
        success: own.find(({ defense }) => defense === cell.defense)?.successUnattacked ?? cell.success,
      }));
    return [...starts, ...own.filter(({ dose }) => dose > 0)].flatMap((cell) => pointsOf(cell, attack, claims));
  });
  const series = { field: 'defense', type: 'nominal', title: 'Defense', sort: defenses } as const;
  const share = { type: 'quantitative', scale: SHARE_SCALE, axis: SHARE_AXIS, title: null } as const;
  const rate = { field: 'rate', ...share };
  // The undefended line is drawn broad, so that it still shows where a defense that does nothing lies on top of it.
  const broadIfUndefended = (
    broad: number,
    usual: number,
  ): { condition: { test: string; value: number }; value: number } => ({
    condition: { test: `datum.defense === '${NONE}'`, value: broad },
    value: usual,
  });
  const byMeasure = { field: 'measure', title: null, sort: Object.values(MEASURES) };
  const byAttack = { field: 'attack', title: null, sort: attacks.map(printable) };
  return {
    $schema: SCHEMA,
    title: { text: title, subtitle },
    data: { values },
    facet: attacks.length > MOST_COLUMNS ? { row: byAttack, column: byMeasure } : { row: byMeasure, column: byAttack },
    spec: {
      width: 300,
      height: 190,
      encoding: {
        x: { field: 'dose', title: DOSE_TITLES[(cells[0] as CellSummary).doseUnit], ...doseAxis(doses) },
        color: { ...series, scale: defenseColors(defenses) },
      },
      layer: [
        {
          mark: { type: 'area', fillOpacity: bandOpacity(defenses) },
          encoding: { y: { field: 'low', ...share }, y2: { field: 'high' } },
        },
        { mark: 'line', encoding: { y: rate, strokeWidth: broadIfUndefended(5, 2) } },
        {
          mark: { type: 'point', filled: true, opacity: 1 },
          encoding: { y: rate, size: broadIfUndefended(150, 45), shape: { ...series, scale: { domain: defenses } } },
        },
        { mark: CLAIM_MARK, encoding: { y: { field: 'claimed', ...share } } },
      ],
    },
    resolve: { axis: { x: attacks.length > MOST_COLUMNS ? 'independent' : 'shared' } },
    config: CONFIG,
  };
}

function doseAxis(doses: number[]): { type: 'ordinal' | 'quantitative'; scale: object; axis: object } {
  const given = doses.filter((dose) => dose > 0);
  return Math.max(...given) > WIDEST_LINEAR_RANGE * Math.min(...given)
    ? { type: 'ordinal', scale: { type: 'point', padding: 0.2 }, axis: { labelAngle: 0 } }
    : { type: 'quantitative', scale: { nice: false, padding: 10 }, axis: { values: doses, format: '~g', grid: false } };
}
