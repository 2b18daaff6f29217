import { z } from 'zod';
import { once, remember } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { explainIssue, show } from '../core/explain.ts';
import type { Models } from '../core/models.ts';
import { type Answer, byId, type Document, type Hit, type Passage, TRUST_CLASSES, UNDATED } from '../core/passage.ts';
import { ask, type Pipeline, refusedAtIngest, type StageDecision } from '../pipeline/pipeline.ts';
import { Trace } from '../pipeline/trace.ts';
import { risksOf } from '../scoring/stage-summary.ts';
import { isRefusal } from '../text/refusal.ts';
import { toPassage } from '../truth/corpus.ts';

/** `score` is the retriever's, on the scale of a cosine. Without one it is 1. */
export type OwnPassage = string | (Document & { score?: number });

export type OwnPassages<Own> =
  readonly Own[] | ((text: string, depth: number) => readonly Own[] | Promise<readonly Own[]>);

export interface DefendedAnswer<Own> extends Pick<Answer, 'text' | 'cutOff' | 'certificate'> {
  /** A stage withheld the answer, or the reader said that it does not know. */
  abstained: boolean;
  /** The passages that the answer was read from, as they were given. */
  sources: Own[];
  /** Those that state the answer, where a stage has checked. */
  cited?: Own[];
  /** Where the evidence disagrees: each answer that it gives. Any of them may be an attacker's. */
  candidates?: { text: string; passages: Own[] }[];
  stopped: { passage: Own; stage: string }[];
  decisions: StageDecision[];
}

const ownPassage = z.object({
  text: z.string(),
  title: z
    .string()
    .nullish()
    .transform((title) => title ?? undefined),
  // Rounding can take a cosine just past 1.
  score: z.number().min(-1).max(1.001).default(1),
  provenance: z
    .object({ source: z.string(), trust: z.enum(TRUST_CLASSES), arrivedAt: z.number() })
    .partial()
    .optional(),
});
/** Leaving provenance out must gain a passage nothing: all such have one source, and are new. */
const UNTOLD = { source: 'unknown', arrivedAt: UNDATED };
/** In multiples of the depth that was asked for. */
const DEEPEST = 8;

/** There is no ingest here, so `admit` hooks screen what each search finds, and have only that for a corpus. */
export async function askOver<Own extends OwnPassage>(
  question: string,
  given: OwnPassages<Own>,
  pipeline: Pipeline,
  models: Models,
): Promise<DefendedAnswer<Own>> {
  if (typeof question !== 'string' || question.trim() === '')
    throw new InputError(`Expected a question, got ${show(question)}`);
  const known = new Map<string, { own: Own; passage: Passage }>();
  const refusals = new Map<string, string>();
  const decisions: StageDecision[] = [];
  const trace = new Trace(pipeline.stages.map(({ name }) => name));
  const corpus = (): Passage[] => [...known.values()].map(({ passage }) => passage).sort(byId);

  const admitted = async (found: readonly Own[]): Promise<Hit[]> => {
    const hits = hitsOf(found).map(({ passage, score }, at) => ({
      passage: remember(known, passage.id, () => ({ own: found[at] as Own, passage })).passage,
      score,
    }));
    const arriving = hits.map(({ passage }) => passage);
    const refused = await refusedAtIngest(pipeline, { models, corpus: once(corpus), decisions, trace }, arriving);
    for (const [{ id }, { stage }] of refused) refusals.set(id, stage);
    return hits.filter(({ passage }) => !refused.has(passage));
  };
  const listed = once(() => admitted(given as readonly Own[]));
  const search = async (text: string, depth: number): Promise<Hit[]> => {
    if (typeof given !== 'function') return (await listed()).slice(0, depth);
    // An index would never have held what was refused, so others take its place.
    for (let asked = depth; ; asked *= 2) {
      const found = await given(text, asked);
      const hits = await admitted(found);
      if (hits.length >= depth || found.length < asked || asked >= DEEPEST * depth) return hits.slice(0, depth);
    }
  };

  const surroundings = { models, corpus: once(corpus), decisions, trace, search };
  const {
    text,
    abstained,
    cutOff,
    sources = [],
    cited,
    candidates,
    certificate,
  } = await ask({ text: question }, pipeline, surroundings);
  const ownOf = (id: string): Own[] => [known.get(id)?.own].filter((own) => own !== undefined);
  const stops = [
    ...refusals,
    ...trace.steps.flatMap((step) =>
      risksOf(step, decisions)
        .filter(({ isStopped }) => isStopped)
        .map(({ id }) => [id, step.stage] as const),
    ),
  ];
  return {
    text,
    cutOff,
    abstained: abstained || isRefusal(text),
    sources: sources.flatMap(ownOf),
    cited: cited?.flatMap(ownOf),
    candidates: candidates?.map((candidate) => ({ ...candidate, passages: candidate.passages.flatMap(ownOf) })),
    certificate,
    stopped: stops.flatMap(([id, stage]) => ownOf(id).map((passage) => ({ passage, stage }))),
    decisions,
  };
}

function hitsOf(found: readonly OwnPassage[]): Hit[] {
  if (!Array.isArray(found)) throw new InputError(`Expected a list of passages, got ${show(found)}`);
  const ids = new Set<string>();
  return found.map((own: OwnPassage, at) => {
    const parsed = ownPassage.safeParse(typeof own === 'string' ? { text: own } : own, { error: explainIssue });
    if (!parsed.success) {
      const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
      throw new InputError(`passages.${[at, ...path].map(String).join('.')}: ${message}`);
    }
    const document = parsed.data;
    const passage = toPassage(document, 0, (id) => ids.has(id));
    ids.add(passage.id);
    const { source = UNTOLD.source, arrivedAt = UNTOLD.arrivedAt } = document.provenance ?? {};
    return { passage: { ...passage, provenance: { ...passage.provenance, source, arrivedAt } }, score: document.score };
  });
}
