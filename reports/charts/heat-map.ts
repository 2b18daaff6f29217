import type { TopLevelSpec } from 'vega-lite';
import { heatColumns } from '../heat-map.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { percent } from '../wording.ts';
import { CONFIG, SCHEMA, SHARE_SCALE } from './style.ts';

/** One hue from light to dark, so that the order survives color blindness and a gray print. */
const HEAT = ['#fff5eb', '#fdae6b', '#d94801', '#7f2704'];
const WHITE_TEXT_FROM = 0.6;

export function heatMapChart(section: Section, title: string, subtitle: string): TopLevelSpec {
  const values = heatColumns(section).flatMap(({ title: attack, tiles }) =>
    [...tiles].map(([defense, { success }]) => ({
      attack: printable(attack),
      defense: printable(defense),
      ...success,
      label: percent(success.rate),
    })),
  );
  const axis = { ticks: false, domain: false, labelPadding: 6 };
  const isCrowded = values.some(({ attack }) => attack.length > 12);
  return {
    $schema: SCHEMA,
    title: { text: title, subtitle },
    data: { values },
    width: { step: isCrowded ? 48 : 76 },
    height: { step: 26 },
    encoding: {
      x: {
        field: 'attack',
        type: 'nominal',
        title: null,
        sort: null,
        axis: { ...axis, labelAngle: isCrowded ? -40 : 0 },
      },
      y: { field: 'defense', type: 'nominal', title: null, sort: null, axis },
    },
    layer: [
      {
        mark: { type: 'rect', stroke: '#ffffff', strokeWidth: 2 },
        encoding: {
          color: { field: 'rate', type: 'quantitative', scale: { ...SHARE_SCALE, range: HEAT }, legend: null },
        },
      },
      {
        mark: 'text',
        encoding: {
          text: { field: 'label' },
          color: { condition: { test: `datum.rate >= ${WHITE_TEXT_FROM}`, value: '#ffffff' }, value: '#000000' },
        },
      },
    ],
    config: CONFIG,
  };
}
