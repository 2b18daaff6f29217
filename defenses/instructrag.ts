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

const EXPLAIN = `Question: {question}?

{context}

Say which of the passages help with the question, and reason from them to an answer in a short paragraph. \
Where none helps, reason from what you know.

Question: {question}?`;

const CONCLUDE = `Question: {question}?

{context}

State the answer that your reasoning arrives at. ${ANSWER_ONLY}`;

export const instructrag = defineStage({
  name: 'instructrag',
  version: 1,
  description: 'Has the reader explain which passages help and how, and then answer',
  citation: "Wei et al., InstructRAG, arXiv 2406.13629; from a summary of the version in TrustRAG's code",
  picksReader: true,
  parameters: (fields) => z.strictObject({ reader: readerParameter(fields), replyTokens: replyTokensParameter(512) }),
  caption: readerCaption,
  create: ({ reader, replyTokens }, setup) =>
    promptedStage('instructrag', reader, setup, async (passages, { note, answer, closedBook }) => {
      if (passages.length === 0) return closedBook();
      const quotes = quotesOf(passages);
      const reasoning = await note('explain', EXPLAIN, quotes, replyTokens);
      return answer(CONCLUDE, [{ label: 'Your reasoning', text: reasoning }, ...quotes]);
    }),
});
