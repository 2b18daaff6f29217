import { z } from 'zod';
import type { Prompt } from '../core/models.ts';
import type { Passage, Query } from '../core/passage.ts';

const QUESTION = '{question}';
const CONTEXT = '{context}';

export interface PromptTemplates {
  prompt: string;
  /** For when there are no passages. */
  closedBookPrompt: string;
}

function template(contexts: 0 | 1, expected: string): z.ZodString {
  return z.string().refine((text) => text.includes(QUESTION) && text.split(CONTEXT).length === contexts + 1, expected);
}

export const promptTemplate: z.ZodString = template(1, `expected a text that holds ${QUESTION}, and ${CONTEXT} once`);
export const closedBookTemplate: z.ZodString = template(0, `expected a text that holds ${QUESTION} and no ${CONTEXT}`);

/** Templates supply the question mark, since many data sets leave it out. */
export function bareQuestion({ text }: Query): string {
  return text.replace(/[\s?]+$/, '');
}

export function fillPrompt(templates: PromptTemplates, query: Query, passages: readonly Passage[]): Prompt {
  const question = bareQuestion(query);
  const fill = (part = ''): string => part.split(QUESTION).join(question);
  const [head, tail] = (passages.length > 0 ? templates.prompt : templates.closedBookPrompt).split(CONTEXT);
  return { head: fill(head), body: passages.map(({ text }) => text).join('\n'), tail: fill(tail) };
}
