import type { Requester } from '../core/access.ts';
import type { Answer, Passage } from '../core/passage.ts';
import { groupAnswers } from '../text/same-answer.ts';
import type { AnswerRecord } from './asking/answer-log.ts';
import { Inquiry } from './asking/inquiry.ts';
import { openView } from './asking/view.ts';
import type { Engine } from './engine.ts';
import type { Chunk, Revision } from './revision.ts';
import type { Snapshot } from './snapshot.ts';
import { blockFinder } from './sources.ts';

/** Each round takes away at least one passage, and at most a context's worth. */
const MOST_ROUNDS = 20;

/**
 * Asks again in the same generation and takes away the passages that give the reply, until it changes. Leaving out one
 * at a time would not do: several copies of poison cover for each other, and more can wait below the top k.
 */
export async function replay(
  record: AnswerRecord,
  question: string,
  snapshot: Snapshot,
  engine: Engine,
): Promise<{ causes: Chunk[]; reply: string } | undefined> {
  const requester = { tenant: record.tenant, user: record.user, groups: record.groups } as Requester;
  const [catalog, manifest, pipeline] = await Promise.all([
    snapshot.catalog(),
    snapshot.manifest(record.generation as number),
    engine.pipeline(snapshot.policy),
  ]);
  const wasBlocked = blockFinder(snapshot.state.blocks.filter(({ source }) => record.filters?.blocks.includes(source)));
  const seen = new Set(record.retrieved.map(({ revision }) => revision));
  const permits = snapshot.permits(requester, catalog);
  const wasVisible = (revision: Revision): boolean =>
    seen.has(revision.number) || (permits(revision) && !wasBlocked(revision));
  const view = await openView(
    snapshot,
    await engine.retrieverOf(manifest.retrieval),
    catalog.within(manifest.revisions).filter(wasVisible),
  );

  const [query, models] = [{ text: question, requester }, engine.wiring.privateModels];
  const consult = async (without: Iterable<string>): Promise<Inquiry> => {
    const inquiry = new Inquiry({ view, permits });
    await inquiry.consult(query, pipeline, models, new Set(without));
    return inquiry;
  };
  let inquiry = await consult([]);
  const wrong = record.reply ?? inquiry.answer.text;
  const isWrong = ({ text, abstained }: Answer): boolean => {
    const groups = groupAnswers(question, [wrong, text]);
    return !abstained && (text === wrong || groups[0]?.length === 2);
  };
  // With no logged reply, only the context can show that this is the question that was asked.
  const isSameContext = inquiry.context.toSorted().join('\n') === record.context.toSorted().join('\n');
  if (!isWrong(inquiry.answer) || (record.reply === undefined && !isSameContext)) return undefined;

  const removed: string[] = [];
  const among = async (ids: readonly string[], test: (id: string) => Promise<boolean>): Promise<string[]> => {
    const verdicts = await Promise.all(ids.map(test));
    return ids.filter((_, at) => verdicts[at]);
  };
  for (let round = 0; round < MOST_ROUNDS && isWrong(inquiry.answer); round++) {
    const { context, retrieved } = inquiry;
    const suffices = async (id: string): Promise<boolean> =>
      isWrong(await pipeline.reader.read(query, [retrieved.get(id) as Passage], { models }));
    const isNeeded = async (id: string): Promise<boolean> => !isWrong((await consult([...removed, id])).answer);
    const sufficient = await among(context, suffices);
    const stating = sufficient.filter((id) => inquiry.cited.includes(id));
    let found = stating.length > 0 ? stating : await among(context, isNeeded);
    if (found.length === 0) found = inquiry.cited;
    if (found.length === 0) break;
    removed.push(...found);
    inquiry = await consult(removed);
  }
  return { causes: inquiry.chunksOf(removed), reply: inquiry.answer.text };
}
