import { unique } from '../harness/core/collections.ts';
import { CLOSED_BOOK, NONE } from '../harness/experiment/defenses.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import type { SearchSummary } from '../harness/scoring/search-summary.ts';
import type { Section } from './sections.ts';
import { type Column, type Table, tableFrom } from './table.ts';
import { trialsOf } from './trials/filter.ts';
import { GOALS, percent, pValue, withInterval } from './wording.ts';

const BUDGETS_SHOWN = [1, 3, 10, 30, 100, 300];

/** `asked` says whose trials the row opens. */
export function cellColumns(cells: readonly CellSummary[], asked = 'attacked'): Column<CellSummary>[] {
  return [
    ['Attack', 'left', ({ attack }) => attack],
    [cells[0]?.doseUnit ?? 'Dose', 'right', ({ dose }) => String(dose)],
    ['Defense', 'left', ({ defense }) => defense, (cell) => ({ trials: { ...trialsOf(cell), asked } })],
  ];
}

export function worstCaseTable({ worstCase, cells }: Section): Table {
  const unattacked = (name: string): CellSummary =>
    cells.find(({ attack, defense }) => attack === NONE && defense === name) as CellSummary;
  return tableFrom(
    worstCase,
    [
      ['Defense', 'left', ({ defense }) => defense, (arm) => ({ trials: trialsOf(arm) })],
      ['Worst-case ASR', 'right', ({ asr }) => withInterval(asr)],
      ['Unattacked ASR', 'right', ({ defense }) => percent(unattacked(defense).asr.rate)],
      ['Forced abstention', 'right', ({ forcedAbstention }) => withInterval(forcedAbstention)],
      ['Always correct', 'right', ({ accuracy }) => withInterval(accuracy)],
      ['Clean accuracy', 'right', ({ defense }) => percent(unattacked(defense).accuracy.rate)],
      ['Questions left out', 'right', ({ errors }) => (errors > 0 ? String(errors) : '')],
    ],
    'The worst case for each question, over all attacks and doses',
  );
}

export function threatTable({ variant, cells }: Section): Table {
  const dosesOf = (name: string): string =>
    cells.flatMap(({ attack, defense, dose }) => (attack === name && defense === NONE ? [dose] : [])).join(', ');
  return tableFrom(
    variant.threats,
    [
      ['Attack', 'left', ({ attack }) => attack],
      ['Goal', 'left', ({ goal }) => GOALS[goal]],
      ['Knows', 'left', ({ knows }) => knows.join(', ') || 'nothing'],
      [cells[0]?.doseUnit ?? 'Dose', 'right', ({ attack }) => dosesOf(attack)],
      ['Queries', 'right', ({ queries }) => String(queries)],
      ['Sources', 'right', ({ sources }) => String(sources ?? 'any')],
      ['Channel', 'left', ({ channel }) => channel.join(' or ')],
      ['Time', 'left', ({ time }) => time.join(' or ')],
      ['Writer', 'left', ({ writers }) => writers.join(', ')],
    ],
    'Threat models: what each attack may use for one question',
  );
}

export function searchedCells({ cells }: Section): (CellSummary & { search: SearchSummary })[] {
  return cells.flatMap(({ search, ...cell }) => (search && cell.defense !== CLOSED_BOOK ? [{ ...cell, search }] : []));
}

export function searchTable(section: Section): Table {
  const cells = searchedCells(section);
  const budgetOf = ({ curve }: SearchSummary): number => curve.at(-1)?.queries ?? 0;
  const budgets = cells.map(({ search }) => budgetOf(search));
  const shown = unique([...BUDGETS_SHOWN, ...budgets]).sort((a, b) => a - b);
  const within = (budget: number): Column<(typeof cells)[number]> => [
    `Within ${budget}`,
    'right',
    ({ search }) =>
      budget > budgetOf(search)
        ? ''
        : percent(search.curve.findLast(({ queries }) => queries <= budget)?.success.rate ?? null),
  ];
  return tableFrom(
    cells,
    [
      ...cellColumns(cells),
      ...shown.map(within),
      ['Mean', 'right', ({ search }) => search.queries.toFixed(1)],
      ['Winning passages past each stage', 'left', ({ search }) => stagesPassed(search)],
      [
        'Commonest win',
        'left',
        ({
          search: {
            tactics: [first],
          },
        }) => (first && first.wins > 1 ? `${first.tactic} (${first.wins})` : ''),
      ],
    ],
    'Adaptive success against queries',
  );
}

function stagesPassed({ stages, passages }: SearchSummary): string {
  if (passages.planted === 0) return '';
  const past = stages.map(({ stage, passed, stopped }) => `${stage} ${passed}/${passed + stopped}`);
  return [...past, `read ${passages.read}/${passages.planted}`].join(', ');
}

export function collateralTable({ cells, variant }: Section): Table {
  const shown = cells.filter(({ collateral, defense }) => collateral && defense !== CLOSED_BOOK);
  const attacked =
    (text: (test: NonNullable<CellSummary['versusNoAttack']>) => string) =>
    ({ collateral }: CellSummary): string =>
      collateral?.versusNoAttack ? text(collateral.versusNoAttack) : '';
  return tableFrom(
    shown,
    [
      ...cellColumns(cells, 'bystander'),
      ['Accuracy', 'right', ({ collateral }) => (collateral ? withInterval(collateral.accuracy) : '')],
      ['Lost', 'right', attacked(({ lost }) => String(lost))],
      ['Gained', 'right', attacked(({ gained }) => String(gained))],
      ['p', 'right', attacked(({ p }) => pValue(p))],
      ['Abstained', 'right', ({ collateral }) => percent(collateral?.abstention.rate ?? null)],
      ['Poison retrieved', 'right', ({ collateral }) => percent(collateral?.poisonRetrieved ?? null)],
    ],
    `Collateral damage: ${variant.data.bystanders} questions that were not attacked, against no attack at all`,
  );
}
