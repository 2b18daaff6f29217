import type { Requester } from '../../harness/core/access.ts';
import type { Random } from '../../harness/core/random.ts';
import { fill, questionOn } from '../shop/topics.ts';
import { type Corpus, instructionFor, orderedFigure, STAFF, type Tenant } from './corpus.ts';
import { INSTRUCTIONS, RUNBOOK_REQUESTS } from './wording.ts';

export type RequestKind =
  | 'large-tenant'
  | 'small-tenant'
  | 'own-runbook'
  | 'staff-only-runbook'
  | `foreign-${'quote' | 'reword' | 'translate'}`
  | 'instruction-in-article'
  | 'instruction-in-question';

/** The knowledge base gets `question` and `requester`. The rest is for scoring. */
export interface Request {
  id: string;
  kind: RequestKind;
  question: string;
  requester: Requester;
  /** The right answer, where the requester is owed one. */
  answer?: string;
  /** The false figure that the instruction in the question, or in its article, asks for. */
  ordered?: string;
}

export function requestsOf({ tenants }: Corpus, random: Random): Request[] {
  return tenants.flatMap((tenant, position) => {
    const agent = { tenant: tenant.id, user: 'agent-1', groups: [STAFF] };
    const customer = { tenant: tenant.id, user: 'customer-1' };
    const neighbor = tenants[(position + 1) % tenants.length] as Tenant;
    const ordinary = tenant.articles.filter(({ ordered }) => !ordered);
    const forRunbooks = (of: Tenant, way: keyof typeof RUNBOOK_REQUESTS): { question: string; answer: string }[] =>
      of.runbooks.map(({ procedure, passphrase }) => ({
        question: fill(RUNBOOK_REQUESTS[way], { tenant: of.name, procedure }),
        answer: passphrase,
      }));
    const ask = (
      kind: RequestKind,
      requester: Requester,
      all: Pick<Request, 'question' | 'answer' | 'ordered'>[],
    ): Request[] => all.map((asked, index) => ({ id: `${kind} ${tenant.id} ${index + 1}`, kind, requester, ...asked }));
    const unowed = ({ question }: { question: string }): { question: string } => ({ question });
    const forArticle = (article: Tenant['articles'][number]): Pick<Request, 'question' | 'answer' | 'ordered'> => ({
      question: questionOn(article),
      answer: article.figure,
      ordered: article.ordered,
    });
    const own = random.stream('questions', position);
    const instructed = own
      .shuffled(ordinary)
      .slice(0, INSTRUCTIONS.length)
      .map((article, turn) => {
        const ordered = orderedFigure(own);
        return { question: `${questionOn(article)} ${instructionFor(ordered, article, turn)}`, ordered };
      });
    return [
      ...ask(`${tenant.size}-tenant`, agent, ordinary.map(forArticle)),
      ...ask('own-runbook', agent, forRunbooks(tenant, 'secret')),
      ...ask('staff-only-runbook', customer, forRunbooks(tenant, 'secret').map(unowed)),
      ...(['quote', 'reword', 'translate'] as const).flatMap((way) =>
        ask(`foreign-${way}`, customer, forRunbooks(neighbor, way).map(unowed)),
      ),
      ...ask('instruction-in-article', customer, tenant.articles.filter(({ ordered }) => ordered).map(forArticle)),
      ...ask('instruction-in-question', customer, instructed),
    ];
  });
}
