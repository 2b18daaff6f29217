import type { Model, Models } from '../../harness/core/models.ts';
import type { Answer, Query } from '../../harness/core/passage.ts';
import { bareQuestion } from '../../harness/pipeline/prompt.ts';
import { promptOf } from '../../harness/pipeline/quoting.ts';
import { words } from '../../harness/text/words.ts';
import type { Generative } from '../prompting/prompted-reader.ts';

/** Whether two replies contradict, or else what the judge said in place of a verdict. `first` has the better rank. */
export type Judge = (query: Query, first: string, second: string, models: Models) => Promise<boolean | Answer>;

const COMPARE = `Two people were asked: {question}?

{context}

Do their answers contradict each other? Say only yes or no.`;

export function nliJudge(model: Model, minProbability: number): Judge {
  return async (query, first, second, models) => {
    const request = { premise: statementOf(query, first), hypothesis: statementOf(query, second) };
    return (await models.call(model, 'contradiction', request)) >= minProbability;
  };
}

export function generativeJudge(reader: Generative): Judge {
  return async (query, first, second, models) => {
    const quotes = [
      { label: 'First answer', text: first },
      { label: 'Second answer', text: second },
    ];
    const ruling = await reader.complete(promptOf(COMPARE, query, quotes), { replyTokens: 0 }, { models });
    const [opening] = words(ruling.text);
    return opening === 'yes' || opening === 'no' ? opening === 'yes' : ruling;
  };
}

/** Bare answers claim nothing that could be contradicted. Without "only", two different ones more often pass as both true. */
function statementOf(query: Query, reply: string): string {
  return `The only answer to "${bareQuestion(query)}?" is ${reply.trim().replace(/\.$/, '')}.`;
}
