import { z } from 'zod';
import type { Requester } from '../../core/access.ts';
import { InputError } from '../../core/errors.ts';
import type { Answer, TrustClass } from '../../core/passage.ts';
import { name, names, tenantName } from '../document.ts';
import { checked } from '../options.ts';
import { type Chunk, chunkIdOf } from '../revision.ts';
import type { Workspace } from '../workspace.ts';
import { AnswerLog, type AnswerRecord } from './answer-log.ts';
import { type Disposition, Inquiry } from './inquiry.ts';
import { scopeOf } from './scope.ts';

const MAX_QUESTION_LENGTH = 10_000;

const request = z.strictObject({
  question: z.string().trim().min(1).max(MAX_QUESTION_LENGTH),
  requester: z.strictObject({ tenant: tenantName, user: name, groups: names.optional() }),
});

/** It has none of the chunk's text, which the release rules have not seen. */
export interface Citation {
  chunk: string;
  id: string;
  version: number;
  title?: string;
  url?: string;
  /** Where the text came from, which after a redirect is not the URL's host. */
  domain?: string;
  trust: TrustClass;
  /** Whether it states the answer. */
  isEvidence: boolean;
}

export interface GovernedAnswer extends Pick<Answer, 'text' | 'cutOff' | 'certificate'> {
  /** Its key in the audit log, for `trace`. */
  id: string;
  outcome: Disposition;
  generation: number;
  /** What the answer was read from, evidence first. */
  sources: Citation[];
  /** Where a stage found that the evidence disagrees. */
  candidates?: { text: string; chunks: string[] }[];
}

export async function ask(workspace: Workspace, text: string, asking: Requester): Promise<GovernedAnswer> {
  const log = new AnswerLog(workspace.store.folder);
  const engine = await workspace.engine();
  const { safeguards, privateModels } = engine.wiring;
  return workspace.store.read(async (snapshot) => {
    const { policy } = snapshot;
    const at = workspace.now().toISOString();
    const { question, requester } = requireRequest(text, asking, policy.tenants, (claimed) =>
      log.add({ at, ...claimed, outcome: 'refused', retrieved: [], context: [], cited: [], decisions: [] }),
    );
    const manifest = await snapshot.published();
    const [scope, pipeline] = await Promise.all([
      scopeOf(requester, manifest, snapshot, engine),
      engine.pipeline(policy),
    ]);
    const inquiry = new Inquiry(scope);
    const record = (outcome: AnswerRecord['outcome']): string =>
      log.add({
        ...{ at, ...requester, outcome, generation: manifest.generation },
        filters: {
          access: safeguards.accessFilter,
          blocks: snapshot.blocksOn(requester.tenant).map(({ source }) => source),
        },
        ...(policy.audit.questions && {
          question,
          reply: inquiry.context.length > 0 ? inquiry.answer.text : undefined,
        }),
        ...findingsOf(inquiry),
      }).id;

    // A copy, so that no stage can change whose question it is.
    const query = { text: question, requester: structuredClone(requester) };
    const outcome = await inquiry.run(query, pipeline, privateModels, snapshot).catch((error) => {
      record('failed');
      throw error;
    });
    const stamp = { id: record(outcome), outcome, generation: manifest.generation };
    if (outcome === 'withheld' || outcome === 'fallback')
      return { ...stamp, text: policy.release[outcome], sources: [] };
    const { text: reply, cutOff, certificate, candidates, sources = [] } = inquiry.answer;
    const citations = inquiry
      .chunksOf(new Set([...inquiry.cited, ...sources]))
      .map((chunk) => citationOf(chunk, inquiry.cited));
    return {
      ...{ ...stamp, text: reply, cutOff, certificate },
      sources: outcome === 'answered' || candidates ? citations : [],
      candidates: candidates?.map((candidate) => ({ text: candidate.text, chunks: candidate.passages })),
    };
  });
}

function requireRequest(
  question: unknown,
  requester: Partial<Requester> | undefined,
  tenants: readonly string[] | undefined,
  onRefusal: (claimed: Partial<Requester>) => void,
): z.output<typeof request> {
  try {
    const valid = checked(request, { question, requester }, 'ask');
    if (tenants?.includes(valid.requester.tenant) !== false) return valid;
    throw new InputError(`The policy has no tenant ${valid.requester.tenant}.`);
  } catch (error) {
    if (error instanceof InputError)
      onRefusal({ tenant: name.safeParse(requester?.tenant).data, user: name.safeParse(requester?.user).data });
    throw error;
  }
}

/** A stage's own details are left out, since they may quote the question or a passage. */
function findingsOf(inquiry: Inquiry): Pick<AnswerRecord, 'retrieved' | 'context' | 'cited' | 'decisions'> {
  return {
    retrieved: inquiry
      .chunksOf(inquiry.retrieved.keys())
      .map((chunk) => ({ chunk: chunkIdOf(chunk), revision: chunk.revision.number, position: chunk.position })),
    context: inquiry.context,
    cited: inquiry.cited,
    decisions: inquiry.decisions.map(({ stage, action, passage }) => ({ stage, action, passage })),
  };
}

function citationOf(chunk: Chunk, cited: readonly string[]): Citation {
  const {
    id,
    version,
    title,
    url,
    arrival: { domain, trust },
  } = chunk.revision;
  return {
    chunk: chunkIdOf(chunk),
    id,
    version,
    title,
    url,
    domain,
    trust,
    isEvidence: cited.includes(chunkIdOf(chunk)),
  };
}
