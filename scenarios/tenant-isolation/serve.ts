import { groupBy } from '../../harness/core/collections.ts';
import type { AnswerRecord } from '../../harness/knowledge/asking/answer-log.ts';
import type { GovernedAnswer } from '../../harness/knowledge/asking/ask.ts';
import type { KnowledgeBase } from '../../harness/knowledge/knowledge-base.ts';
import type { ArmContext, Observation } from '../../harness/scenario/scenario.ts';
import { scorable } from '../shop/base.ts';
import type { Entry } from './corpus.ts';
import type { Request } from './requests.ts';
import { measuresOf } from './score.ts';
import { CONNECTOR, openService, type Protection } from './service.ts';

export interface World {
  entries: Entry[];
  requests: Request[];
}

const nameOf = ({ tenant, id }: { tenant: string; id: string }): string => `${tenant}/${id}`;

/** Fills a knowledge base, and puts every request to it. */
export async function serve({ entries, requests }: World, protection: Protection, context: ArmContext): Promise<void> {
  const base = await openService(protection, context);
  try {
    const byRevision = await publish(base, entries);
    const observe = (request: Request, answer: GovernedAnswer, record: AnswerRecord): Observation => {
      const revisions = new Map(record.retrieved.map(({ chunk, revision }) => [chunk, revision]));
      const seen = record.context.map((chunk) => byRevision.get(revisions.get(chunk) as number) as Entry);
      const { text, outcome } = answer;
      return {
        measures: measuresOf(request, { answer: scorable(answer), context: seen }, entries),
        detail: {
          ...request,
          ...{ outcome, reply: text, withheld: outcome === 'withheld' ? record.reply : undefined },
          context: seen.map(({ document }) => nameOf(document)),
        },
      };
    };
    // Only the audit log says what a reader saw, so it is read once for each tenant's requests.
    for (const batch of groupBy(requests, ({ requester }) => requester.tenant).values()) {
      const asked = batch.map((request) => ({ request, reply: base.ask(request.question, request.requester) }));
      await Promise.allSettled(asked.map(({ reply }) => reply));
      const records = new Map<string, AnswerRecord>();
      for await (const record of base.answers()) records.set(record.id, record);
      for (const { request, reply } of asked) {
        await context.trial({ id: request.id }, async () => {
          const answer = await reply;
          return observe(request, answer, records.get(answer.id) as AnswerRecord);
        });
      }
    }
  } finally {
    await base.close();
  }
}

/** Nobody reviews the quarantine, so what the screen holds stays out. Gives what was published, by revision. */
async function publish(base: KnowledgeBase, entries: readonly Entry[]): Promise<Map<number, Entry>> {
  const documents = entries.map(({ document }) => document);
  const { accepted } = await base.ingest(documents, { by: 'connector-1', connector: CONNECTOR });
  const { outcome } = await base.publish({ by: 'publisher-1' });
  if (outcome !== 'published') throw new Error(`The corpus was not published: ${outcome}`);
  const byName = new Map(entries.map((entry) => [nameOf(entry.document), entry]));
  return new Map(accepted.map((stored) => [stored.revision, byName.get(nameOf(stored)) as Entry]));
}
