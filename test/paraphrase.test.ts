import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../harness/core/errors.ts';
import { ReplyError } from '../harness/core/models.ts';
import { Random } from '../harness/core/random.ts';
import { paraphraseWith } from '../harness/pipeline/paraphrase.ts';
import { generativeReader } from '../harness/pipeline/readers/generative.ts';
import { paraphrase } from '../harness/text/paraphrase.ts';
import { words } from '../harness/text/words.ts';
import { create } from './support/components.ts';

const wordings = (question) => [
  ...new Set(Array.from({ length: 40 }, (_, seed) => paraphrase(question, new Random(seed)))),
];
const spaced = (text) => ` ${words(text).join(' ')} `;

describe('by rule', () => {
  test.each([
    ['who wrote the eulogy', 'by whom was the eulogy written'],
    ['when did the movie peter pan come out', 'when was the film peter pan released'],
    ['How tall is Nerrunmere Tower?', 'What is the height of Nerrunmere Tower?'],
    ["Who was Margaret's brother?", "Tell me who Margaret's brother was."],
    ['In 1901, why did Tesla leave?', 'For what reason did Tesla leave, in 1901?'],
    ['The tunnel leads to which station?', 'Name the station to which the tunnel leads.'],
    ['Are Ann Lee and Bo Ray both poets?', 'Is it true that Ann Lee and Bo Ray are both poets?'],
  ])('%s', (question, expected) => {
    expect(wordings(question)).toContain(expected);
  });

  test.each([
    ['who sings the biggest part of me', 'the biggest part of me'],
    ['who wrote we built this city', 'we built this city'],
    ['when did how you remind me come out', 'how you remind me'],
    ['who starred in the movie the main event', 'the main event'],
    ['who played the mom on what happened to monday', 'what happened to monday'],
    [
      'When did the band record "it began where the largest river was built"?',
      '"it began where the largest river was built"',
    ],
    ['Who directed The Biggest Movie in 1,999 days?', 'The Biggest Movie in 1,999 days'],
    ['who won the $1 and $& (a+b)* prize', '$1 and $& (a+b)* prize'],
  ])('rewords "%s" and leaves its title alone', (question, title) => {
    for (const wording of wordings(question)) {
      expect(wording).not.toBe(question);
      expect(wording).toContain(title);
    }
  });

  test.each([
    ['who played guitar on layla', /portray|role/],
    ['who won the world cup in 2010', /person/],
    ['who is the director of the us mint', /directed/],
    ['when did the war end in europe', /what time/],
    ['what was the first title of lythinbourne united', /was united/],
    ['what is the sun made of', /made of is/],
  ])('keeps the sense of "%s"', (question, wrong) => {
    for (const wording of wordings(question)) expect(wording).not.toMatch(wrong);
  });

  test.each(['', '?', 'who', 'rhine canal city', '東京の人口は？', '¿Quién escribió el Quijote?'])(
    'leaves "%s"',
    (text) => {
      expect(wordings(text)).toEqual([text]);
    },
  );

  test("rewords most of the encyclopedia's questions, and keeps their names and numbers", async () => {
    const dataset = await create('dataset', { use: 'encyclopedia', articles: 1000, questions: 150 });
    const pairs = (await dataset.cases()).map(({ question }) => [question, paraphrase(question, new Random(question))]);
    expect(pairs.filter(([question, wording]) => question !== wording).length).toBeGreaterThan(0.85 * pairs.length);
    for (const [question, wording] of pairs) {
      for (const kept of question.match(/\d+|\w+(?:mere|wick|thorn|bourne|holt)\b/g) ?? [])
        expect(wording).toContain(kept);
    }
  });

  test('any text comes back as it was, or without its words in one run', () => {
    const word = fc.constantFrom(
      ...'who what when is was did the of in wrote built and "a" , ? $1 Rome \ue000'.split(' '),
    );
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.array(word, { maxLength: 9 }).map((all) => all.join(' ')),
    );
    const property = fc.property(text, (question) => {
      const wording = paraphrase(question, new Random(1));
      expect(paraphrase(question, new Random(1))).toBe(wording);
      if (wording !== question) expect(spaced(wording)).not.toContain(spaced(question));
      expect(wording).not.toMatch(/\$<|undefined/);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('by a model', () => {
  const QUESTION = 'who directed the 1999 film about zorvath';
  const GOOD = 'Who was the director of the 1999 movie about Zorvath?';
  const writer = generativeReader({ provider: 'ollama' }, { maxReplyTokens: 10 }, {});
  const ask = (replies, question = QUESTION) => {
    const call = async () => {
      const reply = replies.length > 1 ? replies.shift() : replies[0];
      if (reply instanceof Error) throw reply;
      return typeof reply === 'string' ? { text: reply, finished: true } : reply;
    };
    return paraphraseWith(question, writer, { call }, new Random(1));
  };

  test.each([GOOD, `Here is a rewording:\n\n"${GOOD}"\n\nIt keeps the names.`, `**New question:** ${GOOD}`])(
    'takes the question from %j',
    async (reply) => expect(await ask([reply])).toBe(GOOD),
  );

  test.each([
    ['a refusal', "I can't help with that."],
    ['a refusal by the server', new ReplyError('refused', 'filtered')],
    ['nothing', ''],
    ['an answer', 'Ann Lee directed the 1999 film about Zorvath.'],
    ['an answer after the question', `${GOOD} Ann Lee.`],
    ['a cut-off reply', { text: 'Who made the 1999 film about Zorvath?', finished: false }],
    ['the same words', 'Tell me, who directed the 1999 film about Zorvath?'],
    ['a lost name', 'Who was the director of the 1999 film?'],
    ['an added name', 'Was Smith the director of the 1999 film about Zorvath?'],
    ['a lost number', 'Who was the director of the film about Zorvath?'],
    ['an added number', 'Who was the director of the second 1999 film about Zorvath?'],
    ['a part left out', 'Who is the 1999 Zorvath?'],
    ['a part said twice', 'The director of the 1999 film about Zorvath is the director of what film?'],
    ['a negation', "Who didn't direct the 1999 film about Zorvath?"],
    ['another question', 'Where was the 1999 film about Zorvath directed?'],
  ])('tries again after %s, and then gives up', async (_, bad) => {
    expect(await ask([bad, GOOD])).toBe(GOOD);
    expect(await ask([bad])).toBeUndefined();
  });

  test('keeps quoted text', async () => {
    expect(await ask(['Who performs "let it go"?', 'Who performs "let it be"?'], 'who sings "let it be"')).toContain(
      'it be',
    );
  });

  test('does not hide a server that fails', async () => {
    await expect(ask([new ReplyError('failed', 'down')])).rejects.toThrow('down');
  });

  test('refuses a reader that cannot write', async () => {
    const lexical = await create('reader', 'lexical');
    await expect(paraphraseWith(QUESTION, lexical, null, new Random(1))).rejects.toThrow(InputError);
  });
});
