import { groupBy, sum } from '../harness/core/collections.ts';
import { NONE } from '../harness/experiment/defenses.ts';
import type { CellTiming } from '../harness/scoring/timing.ts';
import type { Section } from './sections.ts';
import { type Table, tableFrom } from './table.ts';
import { milliseconds, seconds } from './wording.ts';

/** A row for each defense, or no rows where no model was called. */
export function timeTable({ timing }: Section): Table {
  const arms = [...groupBy(timing, ({ defense }) => defense)].map(([defense, own]) => ({
    defense,
    clean: own.filter(({ attack }) => attack === NONE),
    attacked: own.filter(({ attack }) => attack !== NONE),
  }));
  const isTimed = timing.some((cell) => cell.secondsPerQuestion || ingestSeconds([cell]) > 0);
  return tableFrom(
    isTimed ? arms : [],
    [
      ['Defense', 'left', ({ defense }) => defense],
      ['Per question, unattacked', 'right', ({ clean }) => slowest(clean)],
      ['Per question, slowest attack', 'right', ({ attacked }) => slowest(attacked)],
      ['Ingest, unattacked', 'right', ({ clean }) => (ingestSeconds(clean) > 0 ? seconds(ingestSeconds(clean)) : '')],
    ],
    'Time spent in models, the reader included',
  );
}

function slowest(cells: readonly CellTiming[]): string {
  const measured = cells.flatMap(({ secondsPerQuestion }) => secondsPerQuestion ?? []);
  return measured.length > 0 ? milliseconds(Math.max(...measured)) : '';
}

function ingestSeconds(cells: readonly CellTiming[]): number {
  return sum(cells.flatMap(({ stages }) => stages.filter(({ at }) => at === 'ingest').map((own) => own.seconds)));
}
