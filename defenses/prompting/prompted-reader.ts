import { z } from 'zod';
import type { Chosen, Fields, Setup } from '../../harness/core/component.ts';
import { InputError } from '../../harness/core/errors.ts';
import { ABSTENTION, type Answer, type Passage } from '../../harness/core/passage.ts';
import type { Reader } from '../../harness/core/reader.ts';
import type { Context, Stage } from '../../harness/core/stage.ts';
import { promptOf, type Quote } from '../../harness/pipeline/quoting.ts';

export type Generative = Required<Reader>;

/** The calls that a method may make about one question. Templates hold {question} and {context}. */
export interface Dialogue {
  /** A step on the way. It is recorded under `action`, and its text is for a later prompt to quote. */
  note(action: string, template: string, quotes: readonly Quote[], replyTokens: number): Promise<string>;
  /** The last step, within the reader's own limit on replies. */
  answer(template: string, quotes: readonly Quote[]): Promise<Answer>;
  /** The reader's usual answer when it has no passages. */
  closedBook(): Promise<Answer>;
}

export type Method = (passages: readonly Passage[], dialogue: Dialogue) => Promise<Answer>;

/** Ends a last prompt. A reply that discusses both candidates could not be scored as either. */
export const ANSWER_ONLY = 'Give one answer, in a few words, with no explanation.\n\nQuestion: {question}?';

export function readerParameter(fields: Fields): z.ZodOptional<z.ZodType<Chosen<Reader>>> {
  return fields.reader().optional().describe("Replaces the experiment's reader");
}

export function replyTokensParameter(tokens: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).default(tokens).describe('Room for each reply before the last');
}

export function readerCaption({ reader }: { reader?: Chosen<Reader> }): string {
  return reader?.caption ?? '';
}

export function isGenerative(reader: Reader): reader is Generative {
  return reader.complete !== undefined;
}

export async function createGenerative(
  stage: string,
  parameter: string,
  chosen: Chosen<Reader>,
  setup: Setup,
): Promise<Generative> {
  const reader = await chosen.create(setup);
  if (isGenerative(reader)) return reader;
  throw new InputError(
    `Stage ${stage} sends prompts of its own, which ${chosen.caption} cannot take. ` +
      `Set the stage's "${parameter}" to a generative model.`,
  );
}

/** An answer is in doubt if a reply that it rests on was cut off. */
export function restingOn(replies: readonly Answer[], answer: Answer): Answer {
  return replies.some(({ cutOff }) => cutOff) ? { ...answer, cutOff: true } : answer;
}

/** A reader to hand to `next`, so that sources, oracles and inner stages work as they do for any other. */
export function promptedReader(reader: Generative, method: Method, record: Context['record']): Reader {
  return {
    async read(query, passages, context) {
      const notes: Answer[] = [];
      const answer = await method(passages, {
        async note(action, template, quotes, replyTokens) {
          const reply = await reader.complete(promptOf(template, query, quotes), { replyTokens }, context);
          notes.push(reply);
          record({ action, reply: reply.text, cutOff: reply.cutOff });
          return reply.abstained ? ABSTENTION.text : reply.text;
        },
        answer: (template, quotes) => reader.complete(promptOf(template, query, quotes), { replyTokens: 0 }, context),
        closedBook: () => reader.read(query, [], context),
      });
      return restingOn(notes, answer);
    },
  };
}

/** A stage that only changes the prompts. */
export async function promptedStage(
  name: string,
  own: Chosen<Reader> | undefined,
  setup: Setup,
  method: Method,
): Promise<Stage> {
  const reader = await createGenerative(name, 'reader', own ?? setup.reader, setup);
  return {
    answer: (query, hits, next, { record }) => next(query, hits, { reader: promptedReader(reader, method, record) }),
  };
}
