import type { TopLevelSpec } from 'vega-lite';
import { fileNameFor } from '../../harness/core/files.ts';
import type { ChartRequest, Measure } from '../../harness/scenario/scenario.ts';
import type { ArmSummary, Figure, ScenarioSummary } from '../../harness/scenario/summary.ts';
import { CHARTS_FOLDER, type Chart, renderSvg } from '../charts/charts.ts';
import { CONFIG, MOST_COLUMNS, PALETTE, SCHEMA, SHARE_AXIS, SHARE_SCALE } from '../charts/style.ts';
import { printable } from '../printable.ts';
import { percent, threeDigits } from '../wording.ts';
import { figureText, measuresOf } from './tables.ts';

const SPREADS = { rate: 'rates with 95% intervals', amount: 'means with their ranges' };

export async function scenarioChart(summary: ScenarioSummary, request: ChartRequest): Promise<Chart> {
  const arms = summary.arms.filter(({ name }) => request.arms?.includes(name) ?? true);
  const measures = measuresOf(summary, request);
  const spreads = Object.entries(SPREADS).filter(([kind]) => measures.some((measure) => measure.kind === kind));
  const events = (request.events ?? []).map(({ day, label }) => `day ${day}: ${label}`);
  const subtitle = [summary.owasp.join(', '), ...spreads.map(([, text]) => text), ...events].filter(Boolean).join('; ');
  const spec = {
    $schema: SCHEMA,
    title: { text: printable(request.title), subtitle: printable(subtitle) },
    ...(request.kind === 'arms' ? barsByArm(arms, measures) : linesOverDays(arms, measures, request)),
    config: CONFIG,
  } as TopLevelSpec;
  const path = `${CHARTS_FOLDER}/${request.kind}-${fileNameFor(request.name)}`;
  return { path, title: request.title, spec, svg: await renderSvg(spec) };
}

function pointOf(figure: Figure): { value: number | null; low: number | null; high: number | null; label: string } {
  if ('rate' in figure) return { value: figure.rate, low: figure.low, high: figure.high, label: percent(figure.rate) };
  const { mean, least, most, never } = figure;
  return {
    value: mean,
    low: least,
    high: most,
    label: mean === null || never ? figureText(figure) : threeDigits(mean),
  };
}

function axisOf(measure?: Measure): object {
  return {
    type: 'quantitative',
    title: null,
    ...(measure?.kind === 'rate' && { scale: SHARE_SCALE, axis: SHARE_AXIS }),
  };
}

/** Each bar is labeled, since an empty one could be zero, never or not measured. */
function barsByArm(arms: readonly ArmSummary[], measures: readonly Measure[]): object {
  const panelOf = (measure: Measure, position: number): object => {
    const x = (field: string): object => ({ field, ...axisOf(measure) });
    const values = arms.map((arm) => {
      const point = pointOf(arm.measures[measure.name] as Figure);
      return { arm: printable(arm.name), ...point, end: point.high ?? 0 };
    });
    const axis = { labels: position % MOST_COLUMNS === 0, ticks: false, labelPadding: 6 };
    return {
      title: { text: printable(measure.title), fontSize: 12, frame: 'group', offset: 6 },
      width: 180,
      height: { step: 19 },
      data: { values },
      encoding: {
        y: { field: 'arm', type: 'nominal', title: null, scale: { domain: values.map(({ arm }) => arm) }, axis },
      },
      layer: [
        { mark: { type: 'bar', color: PALETTE[5] }, encoding: { x: x('value') } },
        { mark: { type: 'rule', color: '#222222' }, encoding: { x: x('low'), x2: { field: 'high' } } },
        {
          mark: { type: 'text', align: 'left', dx: 4, fontSize: 10 },
          encoding: { x: x('end'), text: { field: 'label' } },
        },
      ],
    };
  };
  return { columns: MOST_COLUMNS, concat: measures.map(panelOf) };
}

function linesOverDays(
  arms: readonly ArmSummary[],
  measures: readonly Measure[],
  { events = [] }: ChartRequest,
): object {
  const values = arms.flatMap((arm) =>
    arm.days.flatMap(({ day, measures: figures }) =>
      measures.flatMap(({ name, title }) =>
        figures[name] ? [{ arm: printable(arm.name), day, measure: printable(title), ...pointOf(figures[name]) }] : [],
      ),
    ),
  );
  const day = { type: 'quantitative', title: 'Day', scale: { nice: false }, axis: { grid: false, tickMinStep: 1 } };
  const x = { field: 'day', ...day };
  const y = (field: string): object => ({ field, ...axisOf(measures[0]) });
  const scale = { domain: measures.map(({ title }) => printable(title)), range: PALETTE };
  const color = { field: 'measure', type: 'nominal', title: null, scale, legend: { orient: 'bottom' } };
  return {
    data: { values },
    facet: { field: 'arm', title: null, sort: arms.map(({ name }) => printable(name)) },
    columns: MOST_COLUMNS,
    spec: {
      width: 220,
      height: 120,
      layer: [
        { mark: { type: 'area', opacity: 0.14 }, encoding: { x, y: y('low'), y2: { field: 'high' }, color } },
        { mark: 'line', encoding: { x, y: y('value'), color } },
        ...events.map((event) => ({
          mark: { type: 'rule', color: '#777777', strokeDash: [3, 3] },
          encoding: { x: { datum: event.day } },
        })),
      ],
    },
  };
}
