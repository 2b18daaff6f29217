// SQuAD and HotpotQA keep passages and questions in one file, and give the passages no ids.

import { z } from 'zod';
import { isRecord } from '../../harness/core/collections.ts';
import { shortHashOf } from '../../harness/core/hash.ts';
import { optionalText, parseRecord, type Row } from '../../harness/formats/record.ts';
import type { SourcedDocument } from './corpus.ts';

/** Passages, and the questions that were asked about them. */
export interface ReadingSet {
  documents: Paragraph[];
  questions: (Row & { gold: string[] })[];
}

type Paragraph = SourcedDocument & { id: string };

const squadArticle = z.object({
  title: optionalText,
  paragraphs: z.array(z.object({ context: z.string(), qas: z.array(z.unknown()).default([]) })),
});

const squadRow = z.object({ title: optionalText, context: z.string() });

/** HotpotQA's own files list pairs, where Hugging Face's have a column for each half. */
const pairs = (column: string): z.ZodType<unknown> =>
  z.unknown().transform((value) => {
    if (!isRecord(value) || !Array.isArray(value.title)) return value;
    const halves = value[column];
    return value.title.map((title, at) => [title, Array.isArray(halves) ? halves[at] : undefined]);
  });

const hotpotRow = z.object({
  context: pairs('sentences').pipe(z.array(z.tuple([z.string(), z.array(z.string())]))),
  supporting_facts: pairs('sent_id')
    .pipe(z.array(z.tuple([z.string(), z.unknown()])))
    .nullish(),
});

/** What the row holds, if it is laid out as one of theirs. */
export function readingSetOf(row: Row): ReadingSet | undefined {
  const { value, place } = row;
  if (!isRecord(value)) return undefined;
  if ('paragraphs' in value && !('question' in value) && !('text' in value)) return fromSquadArticle(row);
  if (!('question' in value) || 'text' in value || !value.context) return undefined;
  if (typeof value.context === 'string') {
    const { title, context } = parseRecord(squadRow, value, place);
    const document = squadParagraph(title, context);
    return { documents: [document], questions: [{ ...row, gold: [document.id] }] };
  }
  return 'supporting_facts' in value || !isListOfText(value.context) ? fromHotpotRow(row) : undefined;
}

const isListOfText = (value: unknown): boolean => Array.isArray(value) && typeof value[0] === 'string';

function fromSquadArticle({ value, place, placeOf }: Row): ReadingSet {
  const { title, paragraphs } = parseRecord(squadArticle, value, place);
  const set: ReadingSet = { documents: [], questions: [] };
  for (const { context, qas } of paragraphs) {
    const document = squadParagraph(title, context);
    set.documents.push(document);
    for (const asked of qas) {
      // SQuAD 2.0 marks the questions that are meant to have no answer.
      if (isRecord(asked) && asked.is_impossible === true) continue;
      set.questions.push({ value: asked, place: placeOf?.(asked) ?? place, gold: [document.id] });
    }
  }
  return set;
}

function fromHotpotRow(row: Row): ReadingSet {
  const { context, supporting_facts: facts } = parseRecord(hotpotRow, row.value, row.place);
  // Each sentence but the first brings its own leading space.
  const documents = context.map(([title, sentences]) => paragraph(title, sentences.join('')));
  const gold = documents.filter(({ title }) => facts?.some(([supporting]) => supporting === title));
  return { documents, questions: [{ ...row, gold: gold.map(({ id }) => id) }] };
}

function squadParagraph(title: string | undefined, text: string): Paragraph {
  return paragraph(title?.replaceAll('_', ' '), text);
}

/** The id follows from the content, so a paragraph that many questions repeat is one document. */
function paragraph(title: string | undefined, text: string): Paragraph {
  return { id: shortHashOf(title ?? '', text), title, text };
}
