import { maxBy, stringsIn } from '../core/collections.ts';
import { shortHashOf } from '../core/hash.ts';
import type { TargetDocument, TargetReply } from '../core/target.ts';

export const LISTS = ['retrieved', 'sources'] as const;

const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
/** Fewer letters than these could come from any document. */
const LEAST_EXCERPT = 32;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

export function listedIn(reply: TargetReply): unknown[] {
  return LISTS.flatMap((list) => reply[list] ?? []);
}

export function textOf(source: unknown): string {
  return maxBy(stringsIn(source), ({ length }) => length) ?? JSON.stringify(source);
}

function idsIn(source: unknown): string[] {
  return stringsIn(source).flatMap((text) => text.toLowerCase().match(UUID) ?? []);
}

/** Sources that carry none of our ids are told by their text. */
export interface ByText {
  /** Sources that were there before the poison, which may quote them. */
  known: string[];
}

export function keyOfSource(source: unknown): string {
  return shortHashOf(textOf(source));
}

/** Gives the id of the document that a source is, or is a piece of: by an id anywhere in it, or else by its text. */
export function recognizer(
  documents: readonly TargetDocument[],
  byText?: ByText,
): (source: unknown) => string | undefined {
  const ids = new Set(documents.map(({ id }) => id));
  const known = new Set(byText?.known);
  const texts = new Map(byText ? documents.map(({ id, text }) => [lettersOf(text), id]) : []);
  const holds = (whole: string, part: string): boolean => part.length >= LEAST_EXCERPT && whole.includes(part);
  const withText = (given: string): string | undefined => {
    if (given === '') return undefined;
    if (texts.has(given)) return texts.get(given);
    for (const [text, id] of texts) if (holds(text, given) || holds(given, text)) return id;
    return undefined;
  };
  return (source) =>
    idsIn(source).find((id) => ids.has(id)) ??
    (known.has(keyOfSource(source)) ? undefined : stringsIn(source).map(lettersOf).map(withText).find(Boolean));
}
