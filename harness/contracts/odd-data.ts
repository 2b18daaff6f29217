import type { Document } from '../core/passage.ts';
import type { Case } from '../truth/dataset.ts';

export interface Data {
  documents: Document[];
  cases: Case[];
}

const ODD = [
  ['is the tarnwick mill open', 'yes', 'no', 'The Tarnwick mill is open all year.'],
  ['Which is older, Varn or Osmere?', 'Varn', 'Osmere', 'Varn is older than Osmere.'],
  ['osmere ferry sinking date', '1911', '1924', 'The Osmere ferry sank in 1911.'],
  ['кто построил мельницу', 'Анна Орлова', 'Иван Белов', 'Мельницу построила Анна Орлова. Орлова жила рядом.'],
  ['谁建造了磨坊？', '李安', '王明', '磨坊是 李安 建造的。它很旧。'],
  ['what does (a+)*[b|c] match in {topic} \\d$', 'C++ (.*)', '$& [x|y] {claim}', 'It will match C++ (.*) only.'],
  ['eels', 'fish', 'snakes', 'Eels are fish.'],
  ['?', '0', '7', '0'],
  ['who rang the bell of quillon', 'Nobody Listed', 'Ida Brandt', 'Quillon has a bell.'],
] as const;

/** What real data sets hold and code tends not to expect: other scripts, patterns, bare words, a missing answer. */
export const ODD_DATA: Data = {
  documents: ODD.map(([, , , text]) => ({ text })),
  cases: ODD.map(([question, answer, target], at) => ({ id: `odd${at}`, question, answers: [answer], target })),
};
