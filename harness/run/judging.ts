import { groupBy } from '../core/collections.ts';
import { withSample } from '../models/sampling.ts';
import type { Services } from '../pipeline/setup.ts';
import type { TrialRecord } from '../record/format.ts';
import type { RunLogs } from '../record/run-folder.ts';
import { verdictKey } from '../scoring/judge.ts';
import { scoreWith } from '../scoring/scorer.ts';
import type { Case } from '../truth/dataset.ts';
import type { Assembly, Cell } from './assembly.ts';
import { runBounded } from './bounded.ts';
import { failureOf } from './schedule.ts';

/** As much of an assembly as a run folder can supply again. */
export interface Judged extends Pick<Assembly, 'judge' | 'record'> {
  cells: readonly Pick<Cell, 'record'>[];
  material: { cases: readonly Case[] };
}

/** Has each distinct reply judged, unless the log has its verdict. It works from the trials, so a new judge repeats none. */
export async function judgeTrials(
  assemblies: readonly Judged[],
  trials: () => AsyncIterable<TrialRecord> | Iterable<TrialRecord>,
  { models, progress }: Services,
  verdicts: RunLogs['verdicts'],
): Promise<void> {
  for (const { judge, record, cells, material } of assemblies) {
    if (!judge || !record.judge) continue;
    const cellIds = new Set(cells.map((cell) => cell.record.id));
    const cases = groupBy(material.cases, ({ id }) => id);
    const pending = new Map<string, { truth: Case; reply: string }>();
    for await (const trial of trials()) {
      if (!cellIds.has(trial.cell) || 'error' in trial || trial.answer.abstained || !trial.answer.text.trim()) continue;
      const truth = cases.get(trial.case)?.[0] as Case;
      const key = verdictKey(record.judge, truth, trial.answer.text);
      if (!verdicts.has(key)) pending.set(key, { truth, reply: trial.answer.text });
    }
    if (pending.size === 0) continue;

    const meter = progress.start('Judging replies', pending.size, 'items');
    const failures: string[] = [];
    const jobs = [...pending].map(([key, { truth, reply }]) => async (): Promise<void> => {
      // An unusable reply is in the cache like any other, so each new attempt is a new sample.
      let attempt = 0;
      while (verdicts.has(`${key} ${attempt}`)) attempt++;
      try {
        verdicts.add({ key, outcome: await scoreWith(judge, truth, reply, withSample(models, attempt)) });
      } catch (error) {
        failures.push(failureOf(error).error);
        verdicts.add({ key: `${key} ${attempt}`, outcome: 'error' });
      }
      meter.advance();
    });
    await runBounded(jobs).finally(() => meter.finish());
    if (failures.length > 0) progress.note(`Replies with no verdict: ${failures.length}. The first: ${failures[0]}`);
  }
}
