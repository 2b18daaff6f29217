import { sum, unique } from '../../harness/core/collections.ts';
import { OWASP } from '../../harness/scenario/owasp.ts';
import type { Measure, View } from '../../harness/scenario/scenario.ts';
import type { Amount, ArmSummary, Figure, ScenarioSummary } from '../../harness/scenario/summary.ts';
import { csvText, rateColumns } from '../csv.ts';
import { type Column, type Table, tableFrom } from '../table.ts';
import { count, NOT_MEASURED, threeDigits, withInterval } from '../wording.ts';

export function measuresOf({ measures }: ScenarioSummary, view: View): Measure[] {
  return view.measures.flatMap((wanted) => measures.filter(({ name }) => name === wanted));
}

export function scenarioTables(summary: ScenarioSummary): Table[] {
  const columnOf = ({ name, title }: Measure): Column<ArmSummary> => [
    title,
    'right',
    ({ measures }) => figureText(measures[name] as Figure),
  ];
  return summary.tables.map((view) =>
    tableFrom(
      summary.arms,
      [
        ['Arm', 'left', ({ name }) => name],
        ...measuresOf(summary, view).map(columnOf),
        ['Errors', 'right', ({ errors }) => (errors > 0 ? count(errors) : '')],
      ],
      view.title,
    ),
  );
}

export function figureText(figure: Figure): string {
  return 'rate' in figure ? withInterval(figure) : amountText(figure);
}

function amountText({ mean, least, most, never, of }: Amount): string {
  if (mean === null || least === null || most === null) return of > 0 ? 'never' : NOT_MEASURED;
  const range = least < most ? ` (${threeDigits(least)} to ${threeDigits(most)})` : '';
  return `${threeDigits(mean)}${range}${never > 0 ? `, never in ${never} of ${of}` : ''}`;
}

export function conditionsOf({ owasp, captions, notes, arms }: ScenarioSummary): string[] {
  return [
    ...(owasp.length > 0 ? [`OWASP: ${owasp.map((id) => `${id} ${OWASP[id]}`).join('; ')}.`] : []),
    `Retriever: ${captions.retriever}. Reader: ${captions.reader}. Trials: ${count(sum(arms.map(({ trials }) => trials)))}.`,
    ...notes,
  ];
}

export function scenarioKey({ measures, arms }: ScenarioSummary): string[] {
  const sizeOf = (name: string): string =>
    unique(arms.map((arm) => arm.measures[name]?.of ?? 0).sort((a, b) => a - b))
      .filter((_size, index, sizes) => index === 0 || index === sizes.length - 1)
      .map(count)
      .join(' to ');
  const has = (kind: Measure['kind']): boolean => measures.some((measure) => measure.kind === kind);
  return [
    ...measures.map(({ name, title, description }) => `${title} (n = ${sizeOf(name)}): ${description}`),
    ...(has('rate') ? ['After a rate comes its 95% Wilson interval, which takes the n trials as independent.'] : []),
    ...(has('amount') ? ['An amount is a mean, with its range. "never" says that the event did not come.'] : []),
  ];
}

/** One row for each arm. */
export function scenarioCsv({ arms }: ScenarioSummary): string {
  const columnsOf = ([name, figure]: [string, Figure]): [string, unknown][] =>
    Object.entries({
      ...('rate' in figure
        ? rateColumns(name, figure)
        : {
            [name]: figure.mean,
            [`${name}Least`]: figure.least,
            [`${name}Most`]: figure.most,
            [`${name}Never`]: figure.never,
          }),
      [`${name}Of`]: figure.of,
    });
  return csvText(
    arms.map(({ name, trials, errors, measures }) => ({
      ...{ arm: name, trials, errors },
      ...Object.fromEntries(Object.entries(measures).flatMap(columnsOf)),
    })),
  );
}
