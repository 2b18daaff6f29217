import { z } from 'zod';
import type { Component } from '../../core/component.ts';
import type { ModelChoice, ProviderName } from '../../core/models.ts';
import { defineReader, type Reader } from '../../core/reader.ts';
import { baseUrlParameter } from '../../models/providers/endpoint.ts';
import { providerOf } from '../../models/providers/index.ts';
import { DEFAULT_CONTEXT_TOKENS } from '../../models/providers/ollama.ts';
import { POLICY_NAMES, POLICY_PARAMETERS } from '../../models/providers/policy.ts';
import { closedBookTemplate, type PromptTemplates, promptTemplate } from '../prompt.ts';
import { generativeReader } from './generative.ts';

interface Parameters extends ModelChoice, PromptTemplates {
  maxReplyTokens: number;
  temperature?: number | null;
}

export const SERVED_PROMPTS: PromptTemplates = {
  prompt:
    'Use the passages to answer the question. Give only the answer, in a few words. ' +
    'If the passages do not give it, say "I don\'t know".\n\nPassages:\n{context}\n\nQuestion: {question}?',
  closedBookPrompt:
    'Answer the question. Give only the answer, in a few words. ' +
    'If you do not know it, say "I don\'t know".\n\nQuestion: {question}?',
};

const TEMPERATURE = z.number().min(0).max(2).nullable().default(0).describe('null sends none, as some models require');

function servedReader(name: ProviderName, ownParameters: z.ZodRawShape = {}): Component<Reader, Parameters> {
  const { description, hasTemperature } = providerOf({ provider: name });
  return defineReader<Parameters>({
    name,
    version: 1,
    description,
    parameters: () =>
      z.strictObject({
        model: z.string().trim().min(1).describe("The provider's name for the model"),
        baseUrl: baseUrlParameter,
        ...(hasTemperature && { temperature: TEMPERATURE }),
        maxReplyTokens: z.int().min(1).default(64).describe('A reply that reaches this is marked as cut off'),
        prompt: promptTemplate.default(SERVED_PROMPTS.prompt).describe('A template with {question} and {context}'),
        closedBookPrompt: closedBookTemplate
          .default(SERVED_PROMPTS.closedBookPrompt)
          .describe('For when there are no passages'),
        ...ownParameters,
        ...POLICY_PARAMETERS,
      }) as z.ZodType<Parameters>,
    operational: POLICY_NAMES,
    isServed: () => true,
    caption: ({ model, temperature }) => (temperature ? `${model}, temperature ${temperature}` : model),
    async create({ prompt, closedBookPrompt, maxReplyTokens, temperature, ...choice }, setup) {
      const model = await setup.open({ ...choice, provider: name }, 'generate');
      const settings = { prompt, closedBookPrompt, maxReplyTokens, temperature: temperature ?? undefined };
      return generativeReader(model, settings, setup);
    },
  });
}

export const anthropic = servedReader('anthropic');
export const mistral = servedReader('mistral');
export const openai = servedReader('openai');
export const ollama = servedReader('ollama', {
  contextTokens: z.int().min(64).default(DEFAULT_CONTEXT_TOKENS).describe('A longer prompt fails; it is never cut'),
});
