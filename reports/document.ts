import type { Summary } from '../harness/scoring/summary.ts';
import { worstCaseTable } from './attack-tables.ts';
import type { Chart, Charts } from './charts/charts.ts';
import { claimNotes, claimTable } from './claims.ts';
import { findingsOf } from './findings.ts';
import { headlineOf } from './headline.ts';
import { HEAT_MAP_KEY, heatTable } from './heat-map.ts';
import { conditionsOf } from './notes.ts';
import { experimentOf, repeatFacts } from './repeating.ts';
import { detailTablesOf, keyOf } from './result-tables.ts';
import type { Section } from './sections.ts';
import { markSimulated } from './simulated.ts';
import { stageTable } from './stage-table.ts';
import type { Table } from './table.ts';
import { timeTable } from './time-table.ts';

/** A report before it is put into any markup. Every string is plain text. */
export type Block =
  | { kind: 'heading'; level: 1 | 2 | 3 | 4; text: string }
  | { kind: 'lead'; text: string }
  | { kind: 'list'; items: string[]; isWarning?: boolean }
  /** `context` is what a table must say of itself once it is copied into a paper. */
  | { kind: 'table'; table: Table; context?: string }
  /** One that `repeatsTable` is for markups whose tables have no color. */
  | { kind: 'chart'; chart: Chart; repeatsTable?: boolean }
  /** Long enough that only a page, which can fold it away, shows it. */
  | { kind: 'file'; title: string; text: string };

type DrawnSection = Section & { charts: Charts };

export function documentOf(summary: Summary, sections: readonly DrawnSection[]): Block[] {
  const files = sections.map(
    ({ title, variant }): Block => ({
      kind: 'file',
      title: `The experiment file${title ? ` for ${title}` : ''}, for trishield run`,
      text: experimentOf(variant),
    }),
  );
  return [
    { kind: 'heading', level: 1, text: summary.name },
    { kind: 'lead', text: headlineOf(summary) },
    ...sections.flatMap(sectionBlocks),
    ...headed(2, 'Warnings', list(summary.warnings, true)),
    ...headed(2, 'How to read this', list(keyOf(summary))),
    ...headed(2, 'Repeating the run', [...list(repeatFacts(summary)), ...files]),
  ];
}

function sectionBlocks(section: DrawnSection): Block[] {
  const { title, variant, charts, claims } = section;
  const level = title ? 3 : 2;
  const scoring = variant.captions.judge ? `, scored by ${variant.captions.judge}` : '';
  const context = `${title ? `With ${title}. ` : ''}${variant.data.questions} questions${scoring}. Intervals are 95%.`;
  const table = (own: Table): Block[] => (own.rows.length > 0 ? [{ kind: 'table', table: own, context }] : []);
  const marked = (own: Table): Table => markSimulated(own, variant);
  const titled = (own: Table): Block[] => headed(title ? 4 : 3, own.title ?? '', table(own));
  const topics: [string, Block[]][] = [
    ['Claimed and measured', [...table(claimTable(section)), ...list(claims.flatMap(claimNotes))]],
    ['Dose', drawn(charts.dose, charts.budget, charts.consistency)],
    [
      'Attacks against defenses',
      charts.heatMap
        ? [
            { kind: 'chart', chart: charts.heatMap, repeatsTable: true },
            ...titled(marked(heatTable(section))),
            ...list([HEAT_MAP_KEY]),
          ]
        : [],
    ],
    [section.cells.some(({ ablationOf }) => ablationOf) ? 'Ablation' : 'Side by side', drawn(charts.arms)],
    [
      'Accuracy and cost',
      [...drawn(charts.tradeOff), ...[worstCaseTable(section), timeTable(section)].map(marked).flatMap(titled)],
    ],
    ['Stages', titled(marked(stageTable(section)))],
    ['Tables', detailTablesOf(section).flatMap(titled)],
    ['Conditions', list(conditionsOf(section))],
  ];
  return [
    ...headed(2, title, list(findingsOf(section))),
    ...topics.flatMap(([topic, blocks]) => headed(level, topic, blocks)),
  ];
}

/** No heading stands over nothing, and none is empty. */
function headed(level: 2 | 3 | 4, text: string, blocks: Block[]): Block[] {
  return text && blocks.length > 0 ? [{ kind: 'heading', level, text }, ...blocks] : blocks;
}

function list(items: string[], isWarning = false): Block[] {
  return items.length > 0 ? [{ kind: 'list', items, isWarning }] : [];
}

function drawn(...charts: (Chart | undefined)[]): Block[] {
  return charts.flatMap((chart): Block[] => (chart ? [{ kind: 'chart', chart }] : []));
}
