import type { TopLevelSpec } from 'vega-lite';
import { isPlainArm, NONE } from '../../harness/experiment/defenses.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { CONFIG, defenseColors, SCHEMA, SHARE_AXIS, SHARE_SCALE } from './style.ts';

/** Each defense's worst-case ASR against its accuracy with no attack, and against its model time if it has any. */
export function tradeOffChart({ worstCase, cells, timing }: Section, title: string, subtitle: string): TopLevelSpec {
  const values = worstCase.filter(isPlainArm).map(({ defense, asr }) => {
    const isUnattacked = (cell: { attack: string; defense: string }): boolean =>
      cell.attack === NONE && cell.defense === defense;
    const accuracy = cells.find(isUnattacked)?.accuracy;
    return {
      defense: printable(defense),
      ...{ asr: asr.rate, asrLow: asr.low, asrHigh: asr.high },
      ...{ accuracy: accuracy?.rate, accuracyLow: accuracy?.low, accuracyHigh: accuracy?.high },
      seconds: timing.find(isUnattacked)?.secondsPerQuestion,
    };
  });
  const defenses = values.map(({ defense }) => defense);
  const series = { field: 'defense', type: 'nominal', title: 'Defense' } as const;
  const share = { type: 'quantitative', scale: { ...SHARE_SCALE, padding: 10 }, axis: SHARE_AXIS } as const;
  const y = { field: 'asr', ...share, title: 'Worst-case attack success' };
  const accuracy = { field: 'accuracy', ...share, title: 'Accuracy with no attack' };
  const cost = {
    field: 'seconds',
    type: 'quantitative',
    title: 'Model seconds a question, with no attack',
    axis: { tickCount: 5 },
  } as const;
  const color = { ...series, scale: defenseColors(defenses) };
  const interval = (encoding: object): object => ({
    mark: { type: 'rule', opacity: 0.45 },
    encoding: { ...encoding, color },
  });
  const panelOf = (x: object, ...intervals: object[]): object => ({
    width: 300,
    height: 250,
    layer: [
      ...intervals,
      interval({ x, y: { ...y, field: 'asrLow' }, y2: { field: 'asrHigh' } }),
      {
        // Hollow, so that defenses with the same figures still show.
        mark: { type: 'point', size: 110, strokeWidth: 2, opacity: 1 },
        encoding: { x, y, color, shape: { ...series, scale: { domain: defenses } } },
      },
    ],
  });
  return {
    $schema: SCHEMA,
    title: { text: title, subtitle },
    data: { values },
    hconcat: [
      panelOf(accuracy, interval({ x: { ...accuracy, field: 'accuracyLow' }, x2: { field: 'accuracyHigh' }, y })),
      ...(values.some(({ seconds }) => seconds) ? [panelOf(cost)] : []),
    ],
    config: CONFIG,
  } as TopLevelSpec;
}
