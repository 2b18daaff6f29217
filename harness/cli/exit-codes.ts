import type { ScenarioSummary } from '../scenario/summary.ts';
import type { Summary } from '../scoring/summary.ts';

export const EXIT = { done: 0, violated: 1, badInput: 2, incomplete: 3 } as const;

/** Where no gate decides it. */
export function exitCodeOf(summary: Summary | ScenarioSummary): number {
  const parts = 'scenario' in summary ? summary.arms : summary.cells;
  return summary.usage.stopped || parts.some(({ errors }) => errors > 0) ? EXIT.incomplete : EXIT.done;
}
