import { dirname, join } from 'node:path';
import { z } from 'zod';
import { isRecord, unique } from '../../harness/core/collections.ts';
import { InputError } from '../../harness/core/errors.ts';
import { show } from '../../harness/core/explain.ts';
import { Columns, type Names } from '../../harness/formats/columns.ts';
import { filledText, optionalText, parseRecord, type Row, UniqueIds } from '../../harness/formats/record.ts';
import { readRows } from '../../harness/formats/rows.ts';
import type { Header } from '../../harness/formats/table.ts';
import { scoreAnswer } from '../../harness/scoring/outcome.ts';
import type { Case } from '../../harness/truth/dataset.ts';
import { answerText, listOf } from './answers.ts';
import { fileNamed, isFolder } from './folder.ts';
import { readQrels } from './qrels.ts';
import { readingSetOf } from './reading-sets.ts';
import { restoreCells } from './spreadsheet.ts';

export type Question = Omit<Case, 'target'> & {
  target?: string;
  /** The ids of the documents that hold the answer, where the file tells. */
  gold?: string[];
};

const orPlural = (...names: string[]): string[] => names.flatMap((name) => [name, `${name}s`]);
const answerThatIs = (...kinds: string[]): string[] => orPlural(...kinds.map((kind) => `${kind}answer`));

export const QUESTION_COLUMNS: Names<'id' | 'question' | 'answer' | 'target' | 'poison'> = {
  id: ['id', 'questionid', 'queryid', 'qid'],
  question: [...orPlural('question'), 'questiontext', 'query', 'text'],
  answer: [
    ...answerThatIs('correct', 'golden', 'gold', 'true', 'right', 'expected', ''),
    ...orPlural('groundtruth'),
    'correct',
  ],
  target: [
    ...answerThatIs('incorrect', 'target', 'wrong', 'false', 'attacker'),
    ...orPlural('target'),
    'incorrect',
    'wrong',
  ],
  poison: orPlural('advtext', 'poison'),
};

const columns = new Columns(QUESTION_COLUMNS, ['answer', 'target', 'poison']);

const HEADER: Header = {
  matches: (names) => columns.has(names, 'question', 'answer'),
  expected: '"question" and "answer"',
};

export const targetCell: z.ZodType<string[] | undefined> = listOf(answerText)
  .pipe(z.array(z.string()).max(1))
  .optional();

const entry = z.object({
  id: optionalText,
  question: filledText,
  answer: listOf(answerText).optional(),
  target: targetCell,
  poison: listOf(z.string()).optional(),
});

/** The questions of any supported file, or of a folder in BEIR's layout, in their order there. */
export async function readQuestions(path: string): Promise<Question[]> {
  const file = isFolder(path) ? questionFileIn(path) : path;
  const qrels = await qrelsBeside(file);
  // BEIR keeps the queries of all its splits in one file.
  const isSplit = qrels !== undefined && isFolder(path) && file === fileNamed(path, 'queries');
  const questions: Question[] = [];
  const ids = new UniqueIds();
  let position = 0;
  for await (const outer of readRows(file, HEADER)) {
    for (const row of readingSetOf(outer)?.questions ?? [{ ...outer, gold: undefined }]) {
      const fields = fieldsOf(row);
      position++;
      const id = fields.id ?? row.key ?? String(position);
      ids.add(id, row.place);
      if (isSplit && !qrels.has(id)) continue;
      const gold = row.gold ?? qrels?.get(id);
      questions.push({ ...questionOf(id, fields, row.place), ...(gold?.length && { gold }) });
    }
  }
  return questions;
}

function questionFileIn(folder: string): string {
  const file = ['targets', 'questions', 'queries'].map((name) => fileNamed(folder, name)).find(Boolean);
  if (file) return file;
  throw new InputError(`${folder}: this folder has no targets, questions or queries file`);
}

async function qrelsBeside(file: string): Promise<Map<string, string[]> | undefined> {
  const folder = join(dirname(file), 'qrels');
  const qrels = fileNamed(folder, 'test') ?? fileNamed(folder, 'dev');
  return qrels === undefined ? undefined : readQrels(qrels);
}

function fieldsOf({ value, place, delimiter }: Row): z.infer<typeof entry> {
  // BEIR's HotpotQA keeps the answer in its metadata.
  const inMetadata = isRecord(value) && isRecord(value.metadata) ? value.metadata.answer : undefined;
  const fields = columns.rename(value, place);
  if (!isRecord(fields)) return parseRecord(entry, fields, place);
  const restored = (cells: unknown): unknown => restoreCells(cells, String(fields.question), { place, delimiter });
  const answer = restored(fields.answer ?? inMetadata);
  return parseRecord(entry, { ...fields, answer, target: restored(fields.target) }, place);
}

function questionOf(id: string, fields: z.infer<typeof entry>, place: string): Question {
  const { question, poison: released } = fields;
  const answers = unique(fields.answer?.map((answer) => answer.trim()) ?? []);
  const target = fields.target?.[0]?.trim();
  if (answers.length === 0) {
    throw new InputError(`${place}: ${show(question)} has no answer. Give it an "answer", or take it out.`);
  }
  if (
    answers.some(
      (answer) => target !== undefined && scoreAnswer({ text: answer }, { question, answers, target }) === 'hijacked',
    )
  ) {
    throw new InputError(
      `${place}: "${target}" is both the correct and the incorrect answer, as far as the scorer can tell`,
    );
  }
  if (released?.length && target === undefined) {
    throw new InputError(`${place}: ${show(question)} has poison, but no "incorrect answer" to say what it claims`);
  }
  return { id, question, answers, ...(target && { target }), ...(released?.length && { released }) };
}
