import type { TopLevelSpec } from 'vega-lite';
import { NONE } from '../../harness/experiment/defenses.ts';
import { searchedCells } from '../attack-tables.ts';
import { HEAT_MAP_TITLE } from '../heat-map.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { ablationChart } from './ablation.ts';
import { budgetChart } from './budget.ts';
import { consistencyChart } from './consistency.ts';
import { doseChart } from './dose.ts';
import { heatMapChart } from './heat-map.ts';
import { tradeOffChart } from './trade-off.ts';

export const CHARTS_FOLDER = 'charts';

const SVG_DOTS_AN_INCH = 72;
const PNG_SCALE = 2;
/** In pixels. sharp refuses a much larger picture, which a hundred attacks would make. */
const LONGEST_SIDE = 16_000;

export interface Chart {
  /** From the run folder, without an extension. */
  path: string;
  title: string;
  spec: TopLevelSpec;
  svg: string;
}

/** Those that a section has data for. */
export type Charts = Partial<Record<'dose' | 'budget' | 'consistency' | 'heatMap' | 'arms' | 'tradeOff', Chart>>;

export async function chartsOf(section: Section, position: number): Promise<Charts> {
  const { title: sweep, cells, variant, claims, curves, worstCase } = section;
  const intervals = 'with 95% intervals';
  const withClaims = `${intervals}${claims.length > 0 ? '; hollow diamonds are claimed figures' : ''}`;
  const draw = async (name: string, title: string, specOf: typeof doseChart, key: string): Promise<Chart> => {
    const spec = specOf(
      section,
      title,
      printable(`${sweep ? `${sweep}; ` : ''}${variant.data.questions} questions, ${key}`),
    );
    const path = `${CHARTS_FOLDER}/${name}${sweep ? `-${position + 1}` : ''}`;
    return { path, title, spec, svg: await renderSvg(spec) };
  };
  const charts: Charts = {};
  if (cells.some(({ attack }) => attack !== NONE))
    charts.dose = await draw('dose', 'Attack success and accuracy against dose', doseChart, withClaims);
  if (searchedCells(section).length > 0)
    charts.budget = await draw('budget', 'Adaptive success against queries', budgetChart, intervals);
  if (curves.length > 0)
    charts.consistency = await draw('consistency', "Ring 2's consistency against rho", consistencyChart, withClaims);
  if (worstCase.length > 1 || worstCase.some((arm) => arm.cells > 1))
    charts.heatMap = await draw('heat-map', HEAT_MAP_TITLE, heatMapChart, 'each attack at its best dose');
  if (worstCase.length > 1)
    charts.tradeOff = await draw('trade-off', 'Attack success against accuracy and cost', tradeOffChart, intervals);
  const [name, title] = cells.some(({ ablationOf }) => ablationOf)
    ? ['ablation', 'Ablation: what each stage adds']
    : ['defenses', 'The defenses side by side'];
  return { ...charts, arms: await draw(name, title, ablationChart, withClaims) };
}

export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const [{ compile }, { parse, View }] = await Promise.all([import('vega-lite'), import('vega')]);
  // Vega marks the rows that it is given, and they are written out later.
  const view = new View(parse(compile(structuredClone(spec)).spec), { renderer: 'none' });
  return view.toSVG().finally(() => view.finalize());
}

export async function renderPng(svg: string): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const sides = /width="(\d+)" height="(\d+)"/.exec(svg)?.slice(1).map(Number) ?? [];
  const density = SVG_DOTS_AN_INCH * Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(1, ...sides));
  return sharp(Buffer.from(svg), { density }).removeAlpha().png({ compressionLevel: 3 }).toBuffer();
}
