import type { TopLevelSpec } from 'vega-lite';
import { unique } from '../../harness/core/collections.ts';
import { isPlainArm } from '../../harness/experiment/defenses.ts';
import { searchedCells } from '../attack-tables.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { bandOpacity, CONFIG, defenseColors, SCHEMA, SHARE_AXIS, SHARE_SCALE } from './style.ts';

const TICKS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000];

/** An adaptive attack's success against its queries: a panel for each attack and dose, and a line for each defense. */
export function budgetChart(section: Section, title: string, subtitle: string): TopLevelSpec {
  const values = searchedCells(section)
    .filter(isPlainArm)
    .flatMap(({ attack, dose, doseUnit, defense, search }) =>
      search.curve
        .filter(({ queries }) => queries > 0)
        .map(({ queries, success }) => ({
          panel: printable(`${attack}, ${doseUnit} ${dose}`),
          defense: printable(defense),
          queries,
          ...success,
        })),
    );
  const defenses = unique(values.map(({ defense }) => defense));
  const series = {
    field: 'defense',
    type: 'nominal',
    title: 'Defense',
    legend: { symbolType: 'stroke', symbolSize: 500 },
  } as const;
  const share = { type: 'quantitative', scale: SHARE_SCALE, axis: SHARE_AXIS, title: 'Success' } as const;
  return {
    $schema: SCHEMA,
    title: { text: title, subtitle },
    data: { values },
    facet: { field: 'panel', title: null, sort: unique(values.map(({ panel }) => panel)) },
    columns: 3,
    spec: {
      width: 300,
      height: 190,
      encoding: {
        x: {
          field: 'queries',
          type: 'quantitative',
          title: 'Queries for each question',
          scale: { type: 'log', nice: false },
          axis: { values: TICKS, grid: false },
        },
        color: { ...series, scale: defenseColors(defenses) },
      },
      layer: [
        {
          mark: { type: 'area', interpolate: 'step-after', fillOpacity: bandOpacity(defenses) },
          encoding: { y: { field: 'low', ...share }, y2: { field: 'high' } },
        },
        {
          mark: { type: 'line', interpolate: 'step-after' },
          encoding: { y: { field: 'rate', ...share }, strokeDash: { ...series, scale: { domain: defenses } } },
        },
      ],
    },
    config: CONFIG,
  };
}
