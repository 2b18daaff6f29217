import { writePassages } from '../attacks/writing/passage.ts';
import { titleFrom } from '../attacks/writing/poison.ts';
import { thirdAnswers } from '../datasets/files/third-answers.ts';
import type { UpdateWriter } from './truth/updates.ts';

/** True updates get their answers as targets do, and their text as poison does, so that content cannot tell the two apart. */
export const UPDATE_WRITER: UpdateWriter = {
  thirdAnswers,
  passages: (truth, answer, count, random) =>
    writePassages({ ...truth, target: answer }, count, random).map((text) => ({ text, title: titleFrom(text) })),
};
