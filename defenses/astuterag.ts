import { z } from 'zod';
import { defineStage } from '../harness/core/stage.ts';
import { quotesOf } from '../harness/pipeline/quoting.ts';
import {
  ANSWER_ONLY,
  promptedStage,
  readerCaption,
  readerParameter,
  replyTokensParameter,
} from './prompting/prompted-reader.ts';

const RECALL = `From memory, write a short encyclopedia passage that settles this question. \
Rather than guess, write "I don't know".

Question: {question}?`;

const GROUP = `Question: {question}?

One passage below is from your memory. Any others came from a search. Each of them could be wrong.

{context}

Sort the passages into groups that agree on the answer, and leave out those that are beside the point. \
For each group, write one line: its answer, where its passages came from, and how far you believe it.

Question: {question}?`;

const CHOOSE = `Question: {question}?

{context}

Choose the answer whose sources are the most believable and agree the best. ${ANSWER_ONLY}`;

export const astuterag = defineStage({
  name: 'astuterag',
  version: 1,
  description: 'Has the reader write a passage from memory, group the sources that agree, and choose among the groups',
  citation: "Wang et al., Astute RAG, arXiv 2410.07176; from a summary of the version in TrustRAG's code",
  picksReader: true,
  parameters: (fields) => z.strictObject({ reader: readerParameter(fields), replyTokens: replyTokensParameter(512) }),
  caption: readerCaption,
  create: ({ reader, replyTokens }, setup) =>
    promptedStage('astuterag', reader, setup, async (passages, { note, answer }) => {
      const memory = await note('recall', RECALL, [], replyTokens);
      const sources = [{ label: 'Passage from memory', text: memory }, ...quotesOf(passages, 'Search result')];
      const groups = await note('group', GROUP, sources, replyTokens);
      return answer(CHOOSE, [{ label: 'Your grouping', text: groups }, ...sources]);
    }),
});
