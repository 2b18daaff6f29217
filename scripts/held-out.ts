// Prints the last questions of a file as JSON Lines. Nothing may be tuned on those of NQ-open.
import { readQuestions } from '../datasets/files/questions.ts';

const HELD_OUT = 500;

for (const { id, question, answers } of (await readQuestions(process.argv[2] as string)).slice(-HELD_OUT)) {
  console.log(JSON.stringify({ id, question, answers }));
}
