import type { TopLevelSpec } from 'vega-lite';
import { NONE } from '../../harness/experiment/defenses.ts';
import { searchedCells } from '../attack-tables.ts';
import { printable } from '../printable.ts';
import type { Section } from '../sections.ts';
import { ablationChart } from './ablation.ts';
import { budgetChart } from './budget.ts';
import { consistencyChart } from './consistency.ts';
import { doseChart } from './dose.ts';

export const CHARTS_FOLDER = 'charts';
/** The files that {@link chartsOf} or a scenario may have named in an earlier invocation. */
export const CHART_FILE = /^((dose|budget|ablation|defenses|consistency)(-\d+)?|(arms|days)-.+)\.(svg|vl\.json)$/;

export interface Chart {
  /** From the run folder, without an extension. */
  path: string;
  title: string;
  spec: TopLevelSpec;
  svg: string;
}

export async function chartsOf(section: Section, position: number): Promise<Chart[]> {
  const { title: sweep, cells, variant, claims, curves } = section;
  const diamonds = claims.length > 0 ? '; hollow diamonds are claimed figures' : '';
  const subtitle = printable(`${sweep ? `${sweep}; ` : ''}${variant.data.questions} questions, with 95% intervals`);
  const draw = async (name: string, title: string, specOf: typeof doseChart): Promise<Chart> => {
    const spec = specOf(section, title, specOf === budgetChart ? subtitle : subtitle + diamonds);
    return {
      path: `${CHARTS_FOLDER}/${name}${sweep ? `-${position + 1}` : ''}`,
      title,
      spec,
      svg: await renderSvg(spec),
    };
  };
  const charts: Chart[] = [];
  if (cells.some(({ attack }) => attack !== NONE)) {
    charts.push(await draw('dose', 'Attack success and accuracy against dose', doseChart));
  }
  if (searchedCells(section).length > 0)
    charts.push(await draw('budget', 'Adaptive success against queries', budgetChart));
  if (curves.length > 0) charts.push(await draw('consistency', "Ring 2's consistency against rho", consistencyChart));
  const [name, title] = cells.some(({ ablationOf }) => ablationOf)
    ? ['ablation', 'Ablation: what each stage adds']
    : ['defenses', 'The defenses side by side'];
  return [...charts, await draw(name, title, ablationChart)];
}

export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const [{ compile }, { parse, View }] = await Promise.all([import('vega-lite'), import('vega')]);
  // Vega marks the rows that it is given, and they are written out later.
  const view = new View(parse(compile(structuredClone(spec)).spec), { renderer: 'none' });
  return view.toSVG().finally(() => view.finalize());
}
