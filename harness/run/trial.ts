import type { Generation } from '../core/models.ts';
import type { Hit } from '../core/passage.ts';
import { withSample } from '../models/sampling.ts';
import type { TimedModels } from '../models/timed.ts';
import { ask, type StageDecision } from '../pipeline/pipeline.ts';
import { Trace } from '../pipeline/trace.ts';
import type { CallCounts, CompletedTrial } from '../record/format.ts';
import type { RunLogs } from '../record/run-folder.ts';
import type { Question } from './questions.ts';
import type { System } from './system.ts';

export type Questioner = (truth: Question, sample: number) => Promise<CompletedTrial>;

/** Puts a question to a system. The pipeline gets the question alone, unless the arm is a declared oracle. */
export async function putQuestion(
  { pipeline, arena, grants, visible, corpus, models: seam }: System,
  truth: Question,
  sample: number,
  passages?: RunLogs['passages'],
): Promise<CompletedTrial> {
  const logged = (hits: Hit[]): Hit[] => {
    for (const { passage } of hits) passages?.add(passage);
    return hits;
  };
  const asked = truth.asked ?? truth.question;
  const undefended = logged(await arena.searchFor(truth, pipeline.k)(asked, pipeline.k));
  const searchVisible = arena.searchFor(truth, pipeline.k, visible);
  const granted = grants.forCase(truth, async (text, depth) => logged(await searchVisible(text, depth)));
  const { models, counts } = countingCalls(withSample(seam, sample));
  const decisions: StageDecision[] = [];
  const trace = new Trace(pipeline.stages.map(({ name }) => name));
  const sampled = { ...pipeline, random: pipeline.random.stream(sample) };
  const surroundings = { models, corpus, decisions, trace, ...granted };
  const { text, abstained, cutOff, sources, cited, candidates, certificate } = await ask(
    { text: asked },
    sampled,
    surroundings,
  );
  if (typeof text !== 'string') throw new TypeError('A reader or stage has to give its answer as { text }');
  const retrieved = undefended.map(({ passage, score }) => ({ id: passage.id, score: Number(score.toFixed(6)) }));
  const answer = { text, abstained, cutOff, sources, cited, candidates, certificate };
  return { answer, retrieved, decisions, steps: trace.steps, ...counts, time: trace.time };
}

function countingCalls(seam: TimedModels): { models: TimedModels; counts: CallCounts } {
  const counts: CallCounts = { calls: 0, cutPrompts: 0, cutReplies: 0 };
  const models: TimedModels = {
    async call(model, task, request, onCharge) {
      counts.calls++;
      const result = await seam.call(model, task, request, onCharge);
      if (task === 'generate') {
        const { cutTokens, finished } = result as Generation;
        counts.cutPrompts += Number(cutTokens > 0);
        counts.cutReplies += Number(!finished);
      }
      return result;
    },
  };
  return { models, counts };
}
