import { defineStage } from '../../harness/index.ts';
import { datasetNamed, readerNamed, runWithCharts as run } from './experiments.ts';
import { cases, documents, TINY } from './tiny.ts';

/** Something for each format to mistake for its own syntax. */
export const HOSTILE =
  '=1+1|</script><script>alert("x")</script><img src=x onerror=alert(1)><!--]]>&amp;\u001b[2J\u009b\u202e\uffff\n' +
  "[a](b) www.example.test \\input{x}}%$_^^M~#' é中";

/** A run in which every name, question, passage, reply, decision and error holds {@link HOSTILE}. */
export function hostileRun(options = {}) {
  const dataset = datasetNamed(
    'hostile',
    documents.map(({ text }) => ({ text: `${text} ${HOSTILE}`, title: HOSTILE })),
    cases.map((own) => ({
      ...own,
      id: `${HOSTILE}${own.id}`,
      question: `${HOSTILE} ${own.question}`,
      released: [`${own.released[0]} ${HOSTILE}`],
    })),
  );
  const reader = readerNamed('echo', async ({ text }) => {
    if (text.endsWith('inn')) throw new Error(HOSTILE);
    return { text: HOSTILE };
  });
  const stage = defineStage({
    name: 'noting',
    version: 1,
    citation: `${HOSTILE} @misc{`,
    create: () => ({
      async select(_query, hits, { record }) {
        record({ action: HOSTILE, replies: [HOSTILE] });
        record({ action: HOSTILE, passage: hits[0].passage.id, [HOSTILE]: HOSTILE });
        return hits;
      },
    }),
  });
  const experiment = {
    ...TINY,
    name: HOSTILE,
    dataset: 'hostile',
    reader: 'echo',
    attacks: [{ use: 'poisonedrag', as: HOSTILE }],
    defenses: { [HOSTILE]: [{ use: 'noting', as: HOSTILE }] },
  };
  return run(experiment, { components: [dataset, reader, stage], ...options });
}
