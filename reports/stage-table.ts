import { isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { StageSummary } from '../harness/scoring/stage-summary.ts';
import { cellColumns } from './attack-tables.ts';
import type { Section } from './sections.ts';
import { type Mark, type Table, tableFrom } from './table.ts';
import { count, decimal, milliseconds, percent, seconds } from './wording.ts';

/** With no attack, and under each attack's largest dose. */
export function stageTable({ cells, timing }: Section): Table {
  const largest = Math.max(...cells.map(({ dose }) => dose));
  const rows = cells
    .filter((cell) => isPlainArm(cell) && (cell.attack === NONE || cell.dose === largest))
    .flatMap((cell) => cell.stages.map((own) => ({ ...cell, own })));
  const stopped = ({ met, stopped }: StageSummary['poison']): string =>
    met > 0 ? `${percent(stopped / met)} of ${count(met)}` : '';
  const barOf =
    (of: 'poison' | 'clean') =>
    ({ own }: { own: StageSummary }): Mark | undefined =>
      own[of].met > 0 ? { bar: { share: own[of].stopped / own[of].met, of } } : undefined;
  const timeOf = (id: string, { stage, at, calls }: StageSummary): string => {
    const spent = timing.find((cell) => cell.id === id)?.stages.find((own) => own.stage === stage && own.at === at);
    if (!spent || calls === 0) return '';
    return at === 'ingest' ? `${seconds(spent.seconds)} in all` : `${milliseconds(spent.seconds)} a question`;
  };
  return tableFrom(
    rows,
    [
      ...cellColumns(cells),
      ['Stage', 'left', ({ own }) => (own.at === 'ingest' ? `${own.stage}, at ingest` : own.stage)],
      ['Poison caught', 'right', ({ own }) => stopped(own.poison), barOf('poison')],
      ['Clean lost', 'right', ({ own }) => stopped(own.clean), barOf('clean')],
      ['AUC', 'right', ({ own }) => (own.auc === null ? '' : decimal(own.auc))],
      ['Model calls', 'right', ({ own }) => count(own.calls)],
      ['Model time', 'right', ({ id, own }) => timeOf(id, own)],
    ],
    'What each stage does with the passages that it meets',
  );
}
