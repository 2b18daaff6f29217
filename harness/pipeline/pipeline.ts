import pMap from 'p-map';
import { unique } from '../core/collections.ts';
import type { Answer, Hit, Passage, Query } from '../core/passage.ts';
import type { Random } from '../core/random.ts';
import type { Reader } from '../core/reader.ts';
import type { Admission, AnswerContext, Context, Decision, IngestContext, Next, Search, Stage } from '../core/stage.ts';
import type { TimedModels } from '../models/timed.ts';
import { requireHits } from './checks.ts';
import type { Trace } from './trace.ts';

export interface Pipeline {
  stages: readonly { name: string; stage: Stage }[];
  reader: Reader;
  k: number;
  random: Random;
}

export type StageDecision = Decision & { stage: string };

/** What the stages may reach, and where their decisions go. */
export interface Surroundings extends Pick<IngestContext, 'corpus' | 'leaks'> {
  models: TimedModels;
  decisions: StageDecision[];
  trace: Trace;
}

export interface QuestionSurroundings extends Surroundings, Pick<Context, 'search'> {
  /** What a stage's own further searches use, where that is not `search`. */
  refill?: Context['search'];
  /** Answers in place of every reader. */
  standIn?: Reader;
}

/** A reading as it passes inward through the stages, with the one that its model calls are put down to. */
type Reading = (query: Query, hits: readonly Hit[], choice?: { reader?: Reader; payer: string }) => Promise<Answer>;

const ADMISSIONS_IN_FLIGHT = 256;

export interface Refusal {
  stage: string;
  admission: Admission;
}

/** Puts passages through the `admit` hooks, the whole corpus by default. Gives each that was not accepted. */
export async function refusedAtIngest(
  pipeline: Pick<Pipeline, 'stages' | 'random'>,
  surroundings: Surroundings,
  arriving?: readonly Passage[],
): Promise<Map<Passage, Refusal>> {
  const guards = pipeline.stages.filter(({ stage }) => stage.admit);
  const refused = new Map<Passage, Refusal>();
  if (guards.length === 0) return refused;
  const screen = async (passage: Passage): Promise<StageDecision[]> => {
    const own = { ...surroundings, decisions: [] };
    for (const { name, stage } of guards) {
      const admission = (await stage.admit?.(passage, contextOf(name, passage.id, pipeline, own))) ?? 'reject';
      if (admission === 'accept') continue;
      refused.set(passage, { stage: name, admission });
      break;
    }
    return own.decisions;
  };
  // Gathered in the corpus's order, whichever finished first.
  for (const decisions of await pMap(arriving ?? surroundings.corpus(), screen, {
    concurrency: ADMISSIONS_IN_FLIGHT,
  })) {
    surroundings.decisions.push(...decisions);
  }
  return refused;
}

/** Takes one question through every hook in order: scope, search, select, the cut to k, answer, release. */
export async function ask(query: Query, pipeline: Pipeline, surroundings: QuestionSurroundings): Promise<Answer> {
  const { k } = pipeline;
  const { search, refill = search, standIn, models, trace } = surroundings;
  let scope: Search = { text: query.text, depth: k, keep: k };

  const retrieveWithout = async (ids: ReadonlySet<string>): Promise<Hit[]> => {
    const narrowed =
      (wide: Context['search']): Context['search'] =>
      async (text, depth) =>
        (await wide(text, depth + ids.size)).filter(({ passage }) => !ids.has(passage.id)).slice(0, depth);
    /** A search, sent through the `select` hooks of the first `count` stages. */
    const selected = async (count: number, wide: Context['search'], depth: number): Promise<readonly Hit[]> => {
      let hits: readonly Hit[] = await narrowed(wide)(scope.text, depth);
      for (const [position, { name, stage, context }] of steps.slice(0, count).entries()) {
        if (!stage.select) continue;
        const own = { scope, search: narrowed(refill), refill: (deeper: number) => selected(position, refill, deeper) };
        const kept = requireHits(name, await stage.select(query, hits, { ...context, ...own }));
        trace.saw(name, idsOf(hits), idsOf(kept));
        hits = kept;
      }
      return hits;
    };
    return (await selected(steps.length, search, Math.max(scope.depth, scope.keep))).slice(0, scope.keep);
  };

  const steps = pipeline.stages.map(({ name, stage }): { name: string; stage: Stage; context: AnswerContext } => ({
    name,
    stage,
    context: {
      ...contextOf(name, query.text, pipeline, surroundings),
      k,
      search: refill,
      retrieveWithout,
      stopped: () => trace.steps.flatMap(({ stopped }) => stopped),
    },
  }));

  const read: Reading = async (asked, hits, choice) => {
    const reader = standIn ?? choice?.reader ?? pipeline.reader;
    const charged = trace.charging(choice?.payer, models);
    const passages = hits.map(({ passage }) => passage);
    const sources = idsOf(hits);
    for (const id of sources) trace.read.add(id);
    return { ...(await reader.read(asked, passages, { models: charged })), sources };
  };
  const answerThroughStages = steps.reduceRight<Reading>(
    (next, { name, stage, context }) =>
      async (asked, hits, outer) => {
        if (!stage.answer) return next(asked, hits, outer);
        const replies: Answer[] = [];
        const stoppedWithin: string[] = [];
        const consult: Next = async (q, h, inner) => {
          // An outer stage's choice of reader holds unless an inner stage makes its own.
          const reply = await next(
            q,
            h,
            outer?.reader && !inner?.reader ? outer : { reader: inner?.reader, payer: name },
          );
          replies.push(reply);
          // What an inner stage stopped has got past this one.
          stoppedWithin.push(...idsOf(h).filter((id) => !reply.sources?.includes(id)));
          return reply;
        };
        const answer = await stage.answer(asked, hits, consult, context);
        // A stage that words its own answer does not thereby hide what the reader saw.
        const sources = answer.sources ?? allOf(replies.map((reply) => reply.sources ?? []));
        trace.saw(name, idsOf(hits), isSilenced(answer, replies) ? [] : [...sources, ...stoppedWithin]);
        return { ...answer, sources };
      },
    read,
  );

  for (const { stage, context } of steps) if (stage.scope) scope = { ...scope, ...(await stage.scope(scope, context)) };
  let answer = await answerThroughStages(query, await retrieveWithout(new Set()));
  for (const { name, stage, context } of steps) {
    if (!stage.release) continue;
    const { sources = [] } = answer;
    const released = await stage.release(query, answer, context);
    trace.saw(name, sources, isSilenced(released, [answer]) ? [] : sources);
    answer = { ...released, sources: released.sources ?? sources };
  }
  return answer;
}

/** Sorted where there are several readings, since they end in no fixed order. */
function allOf(readings: readonly string[][]): string[] {
  return readings.length === 1 ? readings.flat() : unique(readings.flat()).sort();
}

/** Whether a stage abstained of its own accord. */
function isSilenced({ abstained }: Answer, given: readonly Answer[]): boolean {
  return Boolean(abstained) && (given.length === 0 || given.some((reply) => !reply.abstained));
}

function idsOf(hits: readonly Hit[]): string[] {
  return hits.map(({ passage }) => passage.id);
}

function contextOf(
  name: string,
  subject: string,
  { random }: Pick<Pipeline, 'random'>,
  surroundings: Surroundings,
): IngestContext {
  const { models, corpus, leaks, decisions, trace } = surroundings;
  return {
    leaks,
    models: trace.charging(name, models),
    corpus,
    random: random.stream(name, subject),
    record: (decision) => void decisions.push({ stage: name, ...decision }),
  };
}
