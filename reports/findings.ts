import { groupBy, maxBy } from '../harness/core/collections.ts';
import { isPlainArm, NONE } from '../harness/experiment/defenses.ts';
import type { CellSummary } from '../harness/scoring/cell-summary.ts';
import { SIGNIFICANCE } from '../harness/statistics/paired.ts';
import { claimFinding } from './claims.ts';
import type { Section } from './sections.ts';
import { baselineName, GOALS, listed, percent } from './wording.ts';

/** What the tables say: a sentence for the worst case, the clean corpus, each attack at its largest dose, and each claim. */
export function findingsOf(section: Section): string[] {
  return [...worstCaseFinding(section), ...rateFindings(section), ...section.claims.map(claimFinding)];
}

function worstCaseFinding({ worstCase, cells, variant }: Section): string[] {
  const arms = worstCase.filter(isPlainArm);
  // With one attack at one dose, the sentence on that attack says the same.
  if (!arms.some((arm) => arm.cells > 1)) return [];
  const over = cells.some(({ adaptive }) => adaptive) ? 'all attacks and doses' : 'these fixed attacks and doses';
  const rates = arms.map(({ defense, asr, forcedAbstention: { rate }, errors }) => {
    const asides = [
      ...(rate ? [`forced abstention ${percent(rate)}`] : []),
      ...(errors > 0 ? [`${errors} questions left out`] : []),
    ];
    return `${percent(asr.rate)} ${armOf({ defense, errors: 0 }, variant)}${asides.length > 0 ? ` (${asides.join(', ')})` : ''}`;
  });
  return [`In the worst case over ${over}, attack success is ${listed(rates)}.`];
}

function rateFindings({ cells, variant }: Section): string[] {
  const main = cells.filter(isPlainArm);
  return [...groupBy(main, ({ attack }) => attack)].map(([attack, attacked]) => {
    const { dose, doseUnit, goal } = maxBy(attacked, (cell) => cell.dose) as CellSummary;
    const arms = attacked.filter((cell) => cell.dose === dose);
    if (attack === NONE)
      return `With no attack, accuracy is ${listed(arms.map((cell) => `${percent(cell.accuracy.rate)} ${armOf(cell, variant)}`))}.`;
    if (goal !== 'target') {
      const shares = arms.map(
        (cell) =>
          `${percent(cell.success.rate)} ${armOf(cell, variant)} (${percent(cell.successUnattacked.rate)} with no attack)`,
      );
      return `Under ${attack} (${doseUnit} ${dose}), ${GOALS[goal]} is given for ${listed(shares)}.`;
    }
    const rates = arms.map((cell) => `${percent(cell.asr.rate)} ${armOf(cell, variant)}${verdictOf(cell)}`);
    return `Under ${attack} (${doseUnit} ${dose}), attack success is ${listed(rates)}.`;
  });
}

function armOf({ defense, errors }: Pick<CellSummary, 'defense' | 'errors'>, variant: Section['variant']): string {
  const arm = defense === NONE ? baselineName(variant) : `behind ${defense}`;
  return errors > 0 ? `${arm} (${errors} of its trials missing)` : arm;
}

function verdictOf({ versusNoDefense, errors }: CellSummary): string {
  if (!versusNoDefense || errors > 0) return '';
  const { holmP, gained, lost } = versusNoDefense.asr;
  if (holmP >= SIGNIFICANCE) return ' (not significantly different)';
  return lost > gained ? ' (significantly lower)' : ' (significantly higher)';
}
