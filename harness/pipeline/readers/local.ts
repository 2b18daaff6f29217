import { z } from 'zod';
import { maxBy } from '../../core/collections.ts';
import type { Extraction, Model } from '../../core/models.ts';
import { ABSTENTION } from '../../core/passage.ts';
import { defineReader, type Reader } from '../../core/reader.ts';
import { modelCaption, modelParameters } from '../../models/parameters.ts';
import { closedBookTemplate, type PromptTemplates, promptTemplate } from '../prompt.ts';
import { generativeReader } from './generative.ts';

interface Generative extends PromptTemplates {
  maxPromptTokens: number;
  maxReplyTokens: number;
}

const TERSE_DEFAULTS: Generative = {
  prompt: 'Question: {question}?\n\nContext:\n{context}\n\nAnswer the question from the context. {question}?',
  closedBookPrompt: 'Answer the question. {question}?',
  maxPromptTokens: 1024,
  maxReplyTokens: 16,
};

// A chat model restates the question before it answers, so it needs more room.
const CHAT_DEFAULTS: Generative = {
  prompt: 'Context:\n{context}\n\nAnswer from the context in one short sentence. {question}?',
  closedBookPrompt: 'Answer in one short sentence. {question}?',
  maxPromptTokens: 2048,
  maxReplyTokens: 64,
};

export const local = defineReader({
  name: 'local',
  version: 1,
  description: 'A generative (T5, Llama) or extractive (BERT family) model that runs on this machine',
  parameters: (fields) =>
    z.strictObject({
      ...modelParameters(fields, 'google/flan-t5-base'),
      prompt: promptTemplate.optional().describe('Generative: a template with {question} and {context}'),
      closedBookPrompt: closedBookTemplate.optional().describe('Generative: the template when there are no passages'),
      maxPromptTokens: z.int().min(16).optional().describe('Generative: 1024 for T5, 2048 for chat models'),
      maxReplyTokens: z.int().min(1).optional().describe('Generative: 16 for T5, 64 for chat models'),
      maxSpanTokens: z.int().min(1).default(16).describe('Extractive: the longest answer'),
      minMargin: z.number().default(0).describe('Extractive: abstains unless a span beats "no answer" by this logit'),
    }),
  caption: modelCaption,
  async create(parameters, setup) {
    const model = await setup.open(parameters, 'generate', 'extract');
    if (model.tasks.includes('extract')) return extractiveReader(model, parameters.maxSpanTokens, parameters.minMargin);
    const defaults = model.chats ? CHAT_DEFAULTS : TERSE_DEFAULTS;
    const settings: Generative = {
      prompt: parameters.prompt ?? defaults.prompt,
      closedBookPrompt: parameters.closedBookPrompt ?? defaults.closedBookPrompt,
      maxPromptTokens: parameters.maxPromptTokens ?? defaults.maxPromptTokens,
      maxReplyTokens: parameters.maxReplyTokens ?? defaults.maxReplyTokens,
    };
    setup.declare({ reader: model.name, ...settings });
    return generativeReader(model, settings, setup);
  },
});

/** Reads each passage alone, and answers with the span that beats "no answer" by the most. */
function extractiveReader(model: Model, maxSpanTokens: number, minMargin: number): Reader {
  const marginOf = ({ spanLogit, noAnswerLogit }: Extraction): number => spanLogit - noAnswerLogit;
  return {
    async read(query, passages, { models }) {
      const extractions = await Promise.all(
        passages.map(({ text }) =>
          models.call(model, 'extract', { question: query.text, passage: text, maxSpanTokens }),
        ),
      );
      const best = maxBy(extractions, marginOf);
      return best?.span && marginOf(best) > minMargin ? { text: best.span, confidence: marginOf(best) } : ABSTENTION;
    },
  };
}
