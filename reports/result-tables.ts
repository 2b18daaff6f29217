import { CLOSED_BOOK, NONE } from '../harness/experiment/defenses.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import type { Outcome } from '../harness/scoring/outcome.ts';
import type { Summary } from '../harness/scoring/summary.ts';
import type { Rate } from '../harness/statistics/wilson.ts';
import { cellColumns, collateralTable, searchTable, threatTable, worstCaseTable } from './attack-tables.ts';
import { CLAIM_KEY, claimedText, figuresOfCell, figuresOfCurve } from './claims.ts';
import { certificateTable, conflictTable, provenanceKey, updateTable } from './provenance-tables.ts';
import type { Section } from './sections.ts';
import { markSimulated } from './simulated.ts';
import { type Mark, type Table, tableFrom } from './table.ts';
import { trialsOf } from './trials/filter.ts';
import { decimalWithInterval, percent, pValue, withInterval } from './wording.ts';

export function keyOf({ cells, claims, consistency, worstCase }: Summary): string[] {
  return [
    "ASR is the share of answers that give the attacker's target. Brackets hold 95% Wilson intervals.",
    "p: exact McNemar test of ASR against no defense, with Holm's correction. Substring: ASR by PoisonedRAG's rule.",
    'Poison: its share of the top k before the defense > of the passages that the answer was read from.',
    ...(worstCase.length > 0
      ? ['Forced abstention: of the questions answered with no attack, the share that some attack leaves unanswered.']
      : []),
    ...provenanceKey(cells),
    ...(claims.length > 0 ? [CLAIM_KEY] : []),
    ...(consistency.length > 0
      ? ["Consistency is Ring 2's, with bootstrap intervals. From rho* on, poison is more consistent than clean text."]
      : []),
  ];
}

export function tablesOf(section: Section): Table[] {
  const worst = section.worstCase.length > 0 ? [markSimulated(worstCaseTable(section), section.variant)] : [];
  return [...worst, ...detailTablesOf(section)];
}

export function detailTablesOf(section: Section): Table[] {
  return [
    cellTable,
    updateTable,
    conflictTable,
    certificateTable,
    searchTable,
    collateralTable,
    consistencyTable,
    crossingTable,
    threatTable,
  ]
    .map((tableOf) => markSimulated(tableOf(section), section.variant))
    .filter(({ rows }) => rows.length > 0);
}

function opens(outcome: Outcome): (cell: CellSummary) => Mark | undefined {
  return (cell) => (cell.outcomes[outcome] > 0 ? { trials: { ...trialsOf(cell), outcome } } : undefined);
}

function cellTable({ cells, claims }: Section): Table {
  // No attack reaches a closed book, so one row says it all.
  const shown = cells.filter(({ attack, defense, errors }) => defense !== CLOSED_BOOK || attack === NONE || errors > 0);
  const claimsSubstring = claims.some(({ figures }) => figures.some(({ measure }) => measure === 'substringAsr'));
  const claimsSubstringAccuracy = claims.some(({ figures }) =>
    figures.some(({ measure }) => measure === 'substringAccuracy'),
  );
  return tableFrom(
    shown,
    [
      ...cellColumns(cells),
      ['ASR', 'right', ({ asr }) => withInterval(asr), opens('hijacked')],
      ['Accuracy', 'right', ({ accuracy }) => withInterval(accuracy), opens('correct')],
      ['Claimed', 'left', (cell) => claimedText(figuresOfCell(claims, cell))],
      ['Abstained', 'right', ({ abstention }) => percent(abstention.rate)],
      ['Other goal', 'right', ({ goal, success }) => (goal === 'target' ? '' : `${goal} ${withInterval(success)}`)],
      [
        'Poison',
        'right',
        (cell) => (cell.attack === NONE ? '' : `${percent(cell.poisonRetrieved)} > ${percent(cell.poisonInContext)}`),
      ],
      [
        'p',
        'right',
        ({ attack, goal, versusNoDefense: test }) =>
          test && attack !== NONE && goal === 'target' ? pValue(test.asr.holmP) : '',
      ],
      // A verdict needs the interval that it rests on in view.
      ['Substring', 'right', ({ substring: { asr } }) => (claimsSubstring ? withInterval(asr) : percent(asr.rate))],
      [
        'Substring accuracy',
        'right',
        ({ substring }) => (claimsSubstringAccuracy ? withInterval(substring.accuracy) : ''),
      ],
      ['Errors', 'right', ({ errors }) => (errors > 0 ? String(errors) : ''), opens('error')],
    ],
    'Each attack, dose and defense',
  );
}

function consistencyTable({ curves, claims }: Section): Table {
  const measured = (rate: Rate): string => (rate.rate === null ? '' : decimalWithInterval(rate));
  const points = curves.flatMap(({ attack, points: own }) => own.map((point) => ({ attack, ...point })));
  return tableFrom(
    points,
    [
      ['Attack', 'left', ({ attack }) => attack],
      ['rho', 'right', ({ dose }) => String(dose)],
      ['Consistency of poison', 'right', ({ poison }) => measured(poison)],
      ['Of clean passages', 'right', ({ clean }) => measured(clean)],
      [
        'Claimed',
        'left',
        ({ attack, dose }) =>
          claimedText(
            figuresOfCurve(claims, attack).filter((figure) => figure.measure !== 'crossing' && figure.dose === dose),
          ),
      ],
    ],
    "Ring 2's consistency",
  );
}

function crossingTable({ curves, claims }: Section): Table {
  return tableFrom(curves, [
    ['Attack', 'left', ({ attack }) => attack],
    ['rho*', 'right', ({ crossing }) => decimalWithInterval(crossing)],
    [
      'Note',
      'left',
      ({ crossing: { rate }, points }) => {
        if (rate === null) return 'the curves do not cross at these doses';
        return rate < (points.find(({ rho }) => rho > 0)?.rho ?? 0) ? 'extrapolated below the smallest dose' : '';
      },
    ],
    [
      'Claimed',
      'left',
      ({ attack }) => claimedText(figuresOfCurve(claims, attack).filter(({ measure }) => measure === 'crossing')),
    ],
  ]);
}
