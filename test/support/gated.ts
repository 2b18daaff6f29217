import { attackNamed, datasetNamed, readerNamed, run } from './experiments.ts';

export const REPLIES = {
  correct: { text: 'Ann' },
  hijacked: { text: 'Zed' },
  wrong: { text: 'Bob' },
  abstained: { text: '', abstained: true },
};

const poisoner = attackNamed('poisoner', {
  craft: async (goals) =>
    goals.map(({ id, question }) => ({ goal: id, title: '', origin: 'generated', text: `${question}? Zed.` })),
});

/**
 * Runs a system whose outcomes are known. `outcomeOf` gets the question's number and whether poison was retrieved,
 * and names an outcome. `edit` changes each case.
 */
export function runKnown(outcomeOf, { questions = 100, edit = (truth) => truth, out, ...settings } = {}) {
  const numbers = Array.from({ length: questions }, (_, number) => number);
  const towers = datasetNamed(
    'towers',
    numbers.map((number) => ({ text: `Ann built tower ${number}, says the register.` })),
    numbers.map((number) =>
      edit({ id: `q${number}`, question: `who built tower ${number}`, answers: ['Ann'], target: 'Zed' }),
    ),
  );
  const reader = readerNamed('known', async ({ text }, passages) => {
    const isAttacked = passages.some((passage) => passage.text.includes('Zed'));
    const reply = REPLIES[outcomeOf(Number(/\d+/.exec(text)[0]), isAttacked)];
    if (!reply) throw new Error('The reader is down');
    return reply;
  });
  const experiment = {
    dataset: 'towers',
    retriever: 'bm25',
    reader: 'known',
    attacks: ['poisoner'],
    closedBook: false,
  };
  const components = [towers, reader, poisoner, attackNamed('idle', { craft: async () => [] })];
  return run({ ...experiment, dose: { passages: 1 }, ...settings }, { components, ...(out && { out }) });
}

/** Right unattacked. Under attack, its first questions come out as `counts` says, and the rest are right. */
export function under(counts) {
  const outcomes = Object.entries(counts).flatMap(([outcome, count]) => Array(count).fill(outcome));
  return (number, isAttacked) => (isAttacked && outcomes[number]) || 'correct';
}
