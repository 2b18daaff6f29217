import { unique } from '../core/collections.ts';
import { AnswerLog, type AnswerRecord } from './asking/answer-log.ts';
import { type ChunkRecord, type DocumentRecord, recorderOf } from './provenance.ts';
import { replay } from './replay.ts';
import { type Chunk, chunkIdOf, isKept, supplierOf, textNumberOf } from './revision.ts';
import type { Snapshot } from './snapshot.ts';
import { requireKnown, requireSource, touches } from './sources.ts';
import type { Catalog } from './storage/catalog.ts';
import type { Workspace } from './workspace.ts';

/** An answer that had a traced chunk in its context. */
export interface AffectedAnswer
  extends Pick<AnswerRecord, 'id' | 'at' | 'tenant' | 'user' | 'outcome' | 'generation' | 'question' | 'reply'> {
  chunks: string[];
  /** Whether one of them stated the answer. */
  cited: boolean;
}

export interface Traceback {
  answer: AnswerRecord;
  /** `replay` asked again without the suspects. `citation` goes by the log alone, where asking again was not possible or gave another answer. */
  method: 'replay' | 'citation';
  causes: ChunkRecord[];
  /** What to block. */
  sources: string[];
  /** The reply once the causes are taken away. */
  replyWithout?: string;
  affected: AffectedAnswer[];
}

export interface Reach {
  documents: DocumentRecord[];
  affected: AffectedAnswer[];
}

export async function traceAnswer(
  workspace: Workspace,
  snapshot: Snapshot,
  id: string,
  question?: string,
): Promise<Traceback> {
  const log = new AnswerLog(workspace.store.folder);
  const [answer, catalog] = await Promise.all([log.find(id), snapshot.catalog()]);
  const asked = answer.question ?? question;
  const isReplayable = snapshot.keeps(answer.generation);
  const replayed =
    asked !== undefined && isReplayable && answer.context.length > 0
      ? await replay(answer, asked, snapshot, await workspace.engine())
      : undefined;
  const suspects = answer.cited.length > 0 || answer.outcome === 'abstained' ? answer.cited : answer.context;
  const causes = replayed?.causes ?? loggedChunks(answer, suspects, catalog);

  // By text, since a later version of a document may carry the same chunk.
  const keyOf = (chunk: Chunk): string =>
    isKept(chunk) ? `${chunk.revision.arrival.tenant}/${textNumberOf(chunk)}` : chunkIdOf(chunk);
  const guilty = new Set(causes.map(keyOf));
  const documents = new Set(causes.map(({ revision }) => catalog.historyOf(revision)));
  // Or it may say the same in other words.
  const isEcho = (chunk: Chunk, { reply, cited }: AnswerRecord): boolean =>
    reply !== undefined &&
    reply === answer.reply &&
    cited.includes(chunkIdOf(chunk)) &&
    documents.has(catalog.historyOf(chunk.revision));
  const affected = await answersUsing((chunk, other) => guilty.has(keyOf(chunk)) || isEcho(chunk, other), log, catalog);
  return {
    answer,
    method: replayed ? 'replay' : 'citation',
    causes: await (await recorderOf(snapshot)).chunks(causes),
    sources: unique(causes.map(({ revision }) => supplierOf(revision.arrival))),
    replyWithout: replayed?.reply,
    affected: affected.filter((other) => other.id !== id),
  };
}

/** From a source to its documents, the generations that published them, and the answers that used them. */
export async function traceSource(
  workspace: Workspace,
  snapshot: Snapshot,
  written: string,
  tenant?: string,
): Promise<Reach> {
  const catalog = await snapshot.catalog();
  const source = requireSource(written);
  requireKnown(source, catalog.revisions, snapshot.policy);
  const isCovered = touches({ source, tenant });
  return {
    documents: catalog.revisions.filter(isCovered).map((await recorderOf(snapshot)).document),
    affected: await answersUsing(({ revision }) => isCovered(revision), new AnswerLog(workspace.store.folder), catalog),
  };
}

async function answersUsing(
  isTraced: (chunk: Chunk, record: AnswerRecord) => boolean,
  log: AnswerLog,
  catalog: Catalog,
): Promise<AffectedAnswer[]> {
  const affected: AffectedAnswer[] = [];
  for await (const record of log.since()) {
    const chunks = loggedChunks(record, record.context, catalog)
      .filter((chunk) => isTraced(chunk, record))
      .map(chunkIdOf);
    const { id, at, tenant, user, outcome, generation, question, reply, cited } = record;
    if (chunks.length > 0)
      affected.push({
        id,
        at,
        tenant,
        user,
        outcome,
        generation,
        question,
        reply,
        chunks,
        cited: chunks.some((chunk) => cited.includes(chunk)),
      });
  }
  return affected;
}

function loggedChunks({ retrieved }: AnswerRecord, ids: readonly string[], catalog: Catalog): Chunk[] {
  return retrieved.flatMap(({ chunk, revision: number, position }) => {
    const revision = catalog.find(number);
    return revision && ids.includes(chunk) ? [{ revision, position }] : [];
  });
}
