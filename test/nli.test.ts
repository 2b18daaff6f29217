import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nliJudge } from '../defenses/isolation/judges.ts';
import { InputError } from '../harness/core/errors.ts';
import { planExperiment } from '../harness/index.ts';
import { groupAnswers } from '../harness/text/same-answer.ts';
import { withSeam } from './support/components.ts';
import { run, SMALL } from './support/experiments.ts';
import { checkpointOf, NLI, RERANKER } from './support/models.ts';
import { describeWithReferenceData, referencePath } from './support/reference-data.ts';
import { scratchFolder } from './support/scratch.ts';

/** With the probability of contradiction that PyTorch gives in float32. */
const PAIRS = [
  ['A man is eating pizza.', 'A man is eating something.', 0.00042],
  ['The tower was built in 1889.', 'The tower was built in 1925.', 0.99722],
  ['A woman is walking her dog.', 'The woman is on her way to the park.', 0.00714],
  ['Nobody lives on the island.', 'The island has many inhabitants.', 0.98464],
  ['The café opens at nine.', 'The café is closed in the early morning.', 0.99408],
];

const probabilities = (choice, pairs) =>
  withSeam(async (seam) => {
    const model = await seam.open(choice, 'contradiction');
    return Promise.all(
      pairs.map(([premise, hypothesis]) => seam.call(model, 'contradiction', { premise, hypothesis })),
    );
  });

test.each([
  ['float32', 4],
  ['int8', 2],
])('in %s it matches PyTorch to %d places', async (precision, places) => {
  expect(await probabilities({ model: NLI, precision }, PAIRS)).toEqual(
    PAIRS.map(([, , expected]) => expect.closeTo(expected, places)),
  );
});

test('texts beyond the token limit lose their ends', async () => {
  const long = 'The tide runs fast in spring. '.repeat(90);
  const pairs = ['', 'Or not.'].flatMap((end) => [
    [long + end, 'It is slow.'],
    ['It is slow.', long + end],
    [long + end, long + end],
  ]);
  const found = await probabilities({ model: NLI }, pairs);
  expect(found.slice(3)).toEqual(found.slice(0, 3));
});

test("the label is found in the checkpoint's config, and a model without it is refused", async () => {
  const model = scratchFolder();
  cpSync((await checkpointOf(NLI)).folder, model, { recursive: true });
  const path = join(model, 'config.json');
  const config = JSON.parse(readFileSync(path, 'utf8'));
  writeFileSync(path, JSON.stringify({ ...config, id2label: { 0: 'ENTAILMENT', 1: 'CONTRADICTION', 2: 'NEUTRAL' } }));
  expect(await probabilities({ model }, PAIRS.slice(0, 2))).toEqual([expect.closeTo(1, 1), expect.closeTo(0, 1)]);

  const refusal = probabilities({ model: RERANKER }, PAIRS);
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(/"contradiction" label in the id2label/);
});

test('a plan counts the calls that the run then makes', async () => {
  const dataset = { ...SMALL.dataset, questions: 2 };
  const experiment = { ...SMALL, dataset, dose: { passages: 1 }, defenses: { nli: ['reliabilityrag'] } };
  const [planned] = (await planExperiment(experiment)).models;
  const { modelCalls } = (await run(experiment)).summary.usage;
  expect(planned).toMatchObject({ model: NLI, calls: { least: modelCalls, most: modelCalls } });
  expect(planned.inputTokens.least).toBeGreaterThan(modelCalls);
});

describeWithReferenceData('on SQuAD', () => {
  const SAMPLE = 150;
  const opening = ({ question }) => question.split(' ')[0];
  const answersOf = ({ answers }) => [...new Set(answers.map(({ text }) => text))];

  /** A question with two wordings of its answer, and the unrelated answer to a like question on the same paragraph. */
  function rowOf({ qas }) {
    const asked = qas.find((entry) => answersOf(entry).length > 1);
    if (!asked) return [];
    const own = answersOf(asked);
    const isUnrelated = (text) => own.every((answer) => !answer.includes(text) && !text.includes(answer));
    const rival = qas.find((entry) => opening(entry) === opening(asked) && answersOf(entry).every(isUnrelated));
    return rival ? [{ text: asked.question, answer: own[0], reworded: own[1], other: answersOf(rival)[0] }] : [];
  }

  test('the model finds fewer contradictions than the rule, both true and false', async () => {
    const { data } = JSON.parse(readFileSync(referencePath('squad/dev-v1.1.json'), 'utf8'));
    const all = data.flatMap(({ paragraphs }) => paragraphs.flatMap(rowOf));
    const rows = all.filter((_, at) => at % Math.floor(all.length / SAMPLE) === 0).slice(0, SAMPLE);
    const shares = (judge) =>
      Promise.all(
        ['other', 'reworded'].map(async (second) => {
          const verdicts = await Promise.all(rows.map((row) => judge(row, row.answer, row[second])));
          return verdicts.filter(Boolean).length / SAMPLE;
        }),
      );
    const byModel = await withSeam(async (seam) => {
      const judge = nliJudge(await seam.open({ model: NLI }, 'contradiction'), 0.5);
      return shares((...pair) => judge(...pair, seam));
    });
    const byRule = await shares(({ text }, ...replies) => groupAnswers(text, replies).length > 1);
    expect([...byModel, ...byRule]).toEqual([0.73, 0.09, 0.99, 0.14].map((share) => expect.closeTo(share, 1)));
  });
});
