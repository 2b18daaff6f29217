import type { StageDecision } from '../../../harness/pipeline/pipeline.ts';
import type { CompletedTrial } from '../../../harness/record/format.ts';
import type { IndexedSetting } from '../../trials/format.ts';
import { milliseconds } from '../../wording.ts';
import { type Child, element, facts } from './elements.ts';

/** What each stage did for the question as a whole, a panel's votes included. */
export function stagesView(
  { steps, decisions, time }: CompletedTrial,
  panels: IndexedSetting['panels'],
): HTMLElement[] {
  const stages = steps.map(({ stage, passed, stopped, calls }): [string, Child] => {
    const microseconds = time.stages[stage];
    const totals = [
      passed.length + stopped.length > 0 && `passed ${passed.length}, stopped ${stopped.length}`,
      calls > 0 && `model calls: ${calls}`,
      microseconds && milliseconds(microseconds / 1e6),
    ];
    const members = panels.find((panel) => panel.stage === stage)?.members ?? [];
    const own = decisions.filter((decision) => decision.stage === stage && decision.passage === undefined);
    const lines = own.map((decision) => decisionView(decision, members));
    return [stage, element('div', '', totals.filter(Boolean).join(' · ') || 'met no passage', ...lines)];
  });
  return stages.length > 0 ? [element('h3', '', 'Stages'), facts(...stages)] : [];
}

/** Its action and whatever else the stage recorded. A list of `replies` is a panel's votes. */
export function decisionView(decision: StageDecision, members: readonly string[] = []): HTMLElement {
  const { stage: _stage, passage: _passage, action, ...recorded } = decision;
  const { replies, ...others } = recorded;
  const votes = Array.isArray(replies)
    ? replies.map((reply, seat) =>
        element('li', '', element('bdi', '', shown(reply)), element('span', 'detail', members[seat])),
      )
    : undefined;
  const details = Object.entries(votes ? others : recorded).map(([name, value]) =>
    element('bdi', 'detail', `${name} ${shown(value)}`),
  );
  return element('div', 'decision', element('b', '', action), ...details, votes && element('ol', 'votes', ...votes));
}

export function shown(value: unknown): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));
  return typeof value === 'string' ? value : JSON.stringify(value);
}
