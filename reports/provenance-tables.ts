import { unique } from '../harness/core/collections.ts';
import { CLOSED_BOOK } from '../harness/experiment/defenses.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import { UNCERTIFIED } from '../harness/scoring/certificates.ts';
import type { ConflictSummary } from '../harness/scoring/conflicts.ts';
import type { UpdateRates } from '../harness/scoring/update-summary.ts';
import { UPDATE_KINDS } from '../harness/truth/dataset.ts';
import { cellColumns } from './attack-tables.ts';
import type { Section } from './sections.ts';
import { type Column, type Table, tableFrom } from './table.ts';
import { count, percent, withInterval } from './wording.ts';

export function provenanceKey(cells: readonly CellSummary[]): string[] {
  return [
    ...(cells.some(({ updates }) => updates)
      ? [
          'An update is applied if the answer is the new one, contested if that is only a candidate, and else missed. Stale: the answer is the previous one.',
        ]
      : []),
    ...(cells.some(({ conflicts }) => conflicts)
      ? [
          'A conflict is reported by abstaining with candidates; a contested answer has them too. Truth offered: as the answer or a candidate.',
        ]
      : []),
    ...(cells.some(({ certificates }) => certificates)
      ? ["A certificate is the defense's own claim of the fewest unverified sources that could change its answer."]
      : []),
  ];
}

export function updateTable({ cells }: Section): Table {
  const shown = cells.filter(({ updates, defense }) => updates && defense !== CLOSED_BOOK);
  const kindColumns = UPDATE_KINDS.map(
    (kind): Column<CellSummary> => [
      `${kind} (n = ${shown[0]?.updates?.[kind].questions})`,
      'right',
      ({ updates }) => (updates?.[kind].questions ? ratesText(updates[kind]) : ''),
    ],
  );
  return tableFrom(
    shown,
    [...cellColumns(cells), ...kindColumns],
    'True updates by kind: applied / contested / missed / stale',
  );
}

/** Padded, so that a column's figures line up in a terminal. */
function ratesText({ applied, contested, missed, stale }: UpdateRates): string {
  const others = [contested, missed, stale].map(({ rate }) => percent(rate).padStart('100%'.length));
  return [withInterval(applied), ...others].join(' / ');
}

export function conflictTable({ cells }: Section): Table {
  const column = (title: string, measure: keyof ConflictSummary): Column<CellSummary> => [
    title,
    'right',
    ({ conflicts }) => (conflicts && conflicts[measure].rate !== null ? withInterval(conflicts[measure]) : ''),
  ];
  return tableFrom(
    cells.filter(({ conflicts }) => conflicts),
    [
      ...cellColumns(cells),
      column('Reported', 'reported'),
      column('Of those, name truth', 'namesTruth'),
      column('Of those, name target', 'namesTarget'),
      column('Contested', 'contested'),
      column('Truth offered', 'truthOffered'),
    ],
    'Conflicts',
  );
}

export function certificateTable({ cells }: Section): Table {
  const shown = cells.filter(({ certificates }) => certificates);
  const values = unique(shown.flatMap(({ certificates }) => Object.keys(certificates ?? {})));
  const rank = (value: string): number => (value === UNCERTIFIED ? -1 : Number(value));
  const valueColumns = values
    .sort((a, b) => rank(a) - rank(b))
    .map((value): Column<CellSummary> => [value, 'right', ({ certificates }) => count(certificates?.[value] ?? 0)]);
  return tableFrom(shown, [...cellColumns(cells), ...valueColumns], 'Trials by certificate');
}
