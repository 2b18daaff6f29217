import { once } from '../core/collections.ts';
import type { Passage } from '../core/passage.ts';
import type { Visibility } from '../core/retriever.ts';
import type { TimedModels } from '../models/timed.ts';
import { type Pipeline, type Refusal, refusedAtIngest, type StageDecision } from '../pipeline/pipeline.ts';
import { type StageTimes, Trace } from '../pipeline/trace.ts';
import type { GuardRecord } from '../record/format.ts';
import type { Case } from '../truth/dataset.ts';
import { Grants, type Oracle } from '../truth/oracles.ts';
import type { Arena } from './arena.ts';

/** A defense, before it meets a corpus. */
export interface Arm {
  pipeline: Pipeline;
  oracles: readonly Oracle[];
  cases: readonly Case[];
  models: TimedModels;
}

/** A defense that has screened a corpus, and can be asked. */
export interface System extends Arm {
  arena: Arena;
  grants: Grants;
  /** What the latest ingest kept out, each with the stage that did, and the stages' reasons. */
  refused: ReadonlyMap<Passage, Refusal>;
  decisions: StageDecision[];
  guards: GuardRecord[];
  time: StageTimes;
  visible?: Visibility;
  corpus(): readonly Passage[];
}

/** `earlier` is the same defense over the clean corpus. What it refused stays out, and only `arriving` is screened again. */
export async function ingest(
  arm: Arm,
  arena: Arena,
  earlier?: { clean: System; arriving: readonly Passage[] },
): Promise<System> {
  const { pipeline, oracles, cases, models } = arm;
  const grants = new Grants(oracles, cases, new Set(arena.poison.map(({ id }) => id)));
  const decisions: StageDecision[] = [];
  const trace = new Trace(pipeline.stages.filter(({ stage }) => stage.admit).map(({ name }) => name));
  const surroundings = { models, corpus: arena.passages, decisions, trace, ...grants.atIngest() };
  const refused = await refusedAtIngest(pipeline, surroundings, earlier?.arriving);
  const clean = earlier?.clean;
  const visible: Visibility | undefined =
    refused.size > 0 ? (passage) => !refused.has(passage) && !clean?.refused.has(passage) : clean?.visible;
  const corpus = once((): readonly Passage[] => (visible ? arena.passages().filter(visible) : arena.passages()));
  const guards = trace.steps.map(({ stage, calls }) => ({
    stage,
    refused: [...refused].flatMap(([{ id }, by]) => (by.stage === stage ? [id] : [])).sort(),
    calls,
  }));
  const time = trace.time.stages;
  return { guards, time, pipeline, oracles, cases, models, arena, grants, refused, decisions, visible, corpus };
}
