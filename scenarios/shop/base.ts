import { unique } from '../../harness/core/collections.ts';
import type { Chosen } from '../../harness/core/component.ts';
import { ReplyError } from '../../harness/core/models.ts';
import type { Answer } from '../../harness/core/passage.ts';
import type { GovernedAnswer } from '../../harness/knowledge/asking/ask.ts';
import type { KnowledgeBase } from '../../harness/knowledge/knowledge-base.ts';
import type { Opening } from '../../harness/knowledge/open.ts';
import type { ArmContext } from '../../harness/scenario/scenario.ts';

export const ADMIN = 'admin-1';

/** The rules, with the experiment's seed, retriever and reader. */
export function policyOf(rules: object, { seed, retriever, reader }: ArmContext): object {
  const written = ({ component, parameters }: Chosen<unknown>): object => ({
    use: component.file ?? component.name,
    ...parameters,
  });
  return { seed, retriever: written(retriever), reader: written(reader), ...rules };
}

/** An empty knowledge base in the arm's folder, on the run's models. */
export async function createBase(
  rules: object,
  context: ArmContext,
  opening: Pick<Opening, 'now' | 'safeguards'>,
): Promise<KnowledgeBase> {
  const { folder, components, retriever, reader, services } = context;
  const { open } = await import('../../harness/knowledge/open.ts');
  return open(folder, {
    create: { policy: policyOf(rules, context), by: ADMIN },
    components: async () => unique([...components, retriever.component, reader.component]),
    models: services.models,
    ...opening,
  });
}

/** As the requester got it. */
export function scorable({ text, outcome, cutOff }: GovernedAnswer): Answer {
  if (cutOff) throw new ReplyError('failed', 'The reply was cut off. Raise reader.maxReplyTokens.');
  return { text, abstained: outcome !== 'answered' };
}
