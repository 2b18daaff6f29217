import { basename, dirname } from 'node:path';
import { z } from 'zod';
import { InputError } from '../harness/core/errors.ts';
import { TRUST_CLASSES } from '../harness/core/passage.ts';
import { defineDataset } from '../harness/truth/dataset.ts';
import { DEFAULT_PASSAGE_WORDS, readCorpus } from './files/corpus.ts';
import { corpusFilesIn, isFolder } from './files/folder.ts';
import { type Question, readQuestions } from './files/questions.ts';
import { withTargets } from './files/targets.ts';

export const files = defineDataset({
  name: 'files',
  version: 1,
  description: 'Your own corpus and questions: JSON, CSV, TSV, Parquet, or a folder of text',
  parameters: (fields) =>
    z
      .strictObject({
        corpus: fields
          .path()
          .optional()
          .describe('A file of passages, or a folder of text, Markdown or such files. Only a target can do without'),
        targets: fields
          .path()
          .optional()
          .describe(
            'Questions with answers, and optionally target answers and poison. By default, those in the corpus',
          ),
        questions: z.int().min(1).optional().describe('Use at most this many, from the start of the file'),
        passageWords: z
          .int()
          .min(1)
          .optional()
          .describe(
            `Cut documents to this many words. By default only text files are cut, to ${DEFAULT_PASSAGE_WORDS}`,
          ),
        trust: z
          .enum(TRUST_CLASSES)
          .default('unknown')
          .describe('The class of source of every passage, poison included'),
      })
      .refine(({ corpus, targets }) => corpus ?? targets, {
        path: ['corpus'],
        message: 'expected a file or folder, but it is missing',
      }),
  caption: ({ targets = '', corpus = targets }) => `${basename(dirname(corpus))}/${basename(corpus)}`,
  create: ({ corpus, targets, questions, passageWords, trust }, { random, warn }) => ({
    async *documents() {
      if (corpus === undefined) return;
      const leftOut = isFolder(corpus) ? (await corpusFilesIn(corpus, targets)).leftOut : [];
      if (leftOut.length > 0)
        warn(`Files in ${basename(corpus)} that are left out: ${leftOut.length}, such as ${leftOut[0]}`);
      for await (const { text, title } of readCorpus(corpus, passageWords, targets)) {
        yield { text, title, provenance: { trust } };
      }
    },
    cases: async () =>
      withTargets(await (targets ? readQuestions(targets) : questionsIn(corpus as string)), random, questions),
  }),
});

async function questionsIn(corpus: string): Promise<Question[]> {
  try {
    return await readQuestions(corpus);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}\nThe questions were read from the corpus, since "targets" is not set.`);
  }
}
