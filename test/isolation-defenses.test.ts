import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_VERTICES, maximumIndependentSet } from '../defenses/isolation/independent-set.ts';
import { commonKeywords, phrasesOf } from '../defenses/isolation/keywords.ts';
import { withSeam } from './support/components.ts';
import { readerNamed } from './support/experiments.ts';
import { WORD_PIECE_READER } from './support/models.ts';
import { askThrough, scripted } from './support/scripted.ts';

const PAPER = { alpha: 0.3, beta: 3 };
const times = (count, text) => Array(count).fill(text);

/** Says what it was shown, and is cut off by a passage that trails off. */
const parrot = () =>
  scripted(({ body }) => ({ text: body.replace(/^.*?: "/, ''), ...(body.endsWith('...') && { cutOff: true }) }));
/** Takes no prompts, and says its first passage. */
const echo = { component: readerNamed('echo', async (_query, [first]) => ({ text: first?.text ?? '' })) };

describe('keywords', () => {
  test.each([
    ['Mabel Voss of Leeds.', ['Mabel Voss of Leeds.', 'Mabel Voss', 'Leeds', 'Mabel', 'Voss']],
    ["5,000, O'Neil", ["5,000, O'Neil", '5,000', "O'Neil"]],
    ['The Who', ['The Who']],
    [' ', []],
  ])('%j holds %j', (reply, phrases) => expect(phrasesOf(reply)).toEqual(phrases));

  test.each([
    [
      [...times(7, 'Ann'), ...times(3, 'Zed')],
      ['Ann', 'Zed'],
    ],
    [[...times(8, 'Ann'), ...times(2, 'Zed')], ['Ann']],
    [
      [...times(17, 'Ann'), ...times(3, 'Zed')],
      ['Ann', 'Zed'],
    ],
    [
      ['Ann', 'ann.', 'Zed'],
      ['Ann', 'Zed'],
    ],
    [['Ann', 'ann.', 'ANN', 'Zed, Zed, zed and Zed'], ['Ann']],
    [['5,000', '5000', '7', '8'], ['5,000']],
  ])('%j leave %j', (replies, kept) => expect(commonKeywords(replies, PAPER).map(({ text }) => text)).toEqual(kept));

  test('two replies in ten cannot add a keyword, whatever they say', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme' }), { minLength: 2, maxLength: 2 }), (planted) => {
        expect(commonKeywords([...times(8, 'Ann'), ...planted], PAPER).map(({ text }) => text)).toEqual(['Ann']);
      }),
    );
  });
});

describe('robustrag', () => {
  const texts = ['Zed Say-so', 'Zed Say-so', ...times(3, 'Mabel Voss'), 'Voss', 'Cy', 'Di', 'Eve', 'Fay', 'Gus'];

  test('reads ten passages alone, and then nothing but the common keywords', async () => {
    const reader = parrot();
    const { answer, decisions } = await askThrough(['robustrag'], texts, { readers: [reader] });
    expect(reader.prompts.map(({ body }) => body)).toEqual([
      ...texts.slice(0, 10).map((text) => `Passage 1: "${text}`),
      'Keywords: "Mabel Voss, Mabel, Voss',
    ]);
    expect(answer).toEqual({ text: 'Mabel Voss, Mabel, Voss', sources: ['p2', 'p3', 'p4', 'p5'] });
    expect(decisions.filter(({ action }) => action === 'drop')).toHaveLength(6);
  });

  test('refusals lower the threshold', async () => {
    const refusals = [...times(4, "I don't know"), ...times(4, 'unanswerable'), ''];
    expect((await askThrough(['robustrag'], [...refusals, 'Ann'], { readers: [parrot()] })).answer.text).toBe('Ann');
  });

  test.each([[[]], [['unanswerable', '']]])('abstains on %j', async (given) => {
    expect((await askThrough(['robustrag'], given, { readers: [parrot()] })).answer.abstained).toBe(true);
  });

  test('with no common keyword, a generative reader answers from memory and another abstains', async () => {
    const divided = ['Ann', 'Bob', 'Cy', 'Di'];
    const { answer } = await askThrough(['robustrag'], divided, { readers: [parrot()] });
    expect(answer).toMatchObject({ text: 'usual reading of 0', sources: [] });
    expect((await askThrough(['robustrag'], divided, { readers: [echo] })).answer.abstained).toBe(true);
  });

  test.each([
    [texts, 'Voss'],
    [['Zed', 'Zed', ...times(3, 'Mabel Voss')], 'Mabel Voss'],
    [['Mabel Voss, in May', 'Mabel Voss, alone', 'Cy', 'Di'], 'Mabel Voss'],
  ])('without prompts, %j gives %j', async (given, text) => {
    expect((await askThrough(['robustrag'], given, { readers: [echo] })).answer.text).toBe(text);
  });

  test('an inner stage with its own reader gets the keywords, not the passages', async () => {
    const reader = parrot();
    await askThrough(['robustrag', 'hardened-prompt'], texts, { readers: [reader] });
    expect(reader.prompts.at(-1)).toMatchObject({
      head: expect.stringContaining('planted'),
      body: 'Passage 1: "Mabel Voss, Mabel, Voss',
    });
  });
});

test('the independent set is the one that trying every subset finds', () => {
  const vertex = fc.nat(7);
  fc.assert(
    fc.property(fc.nat(8), fc.array(fc.tuple(vertex, vertex), { maxLength: 20 }), (size, edges) => {
      const vertices = [...Array(size).keys()];
      const joined = (a, b) => a !== b && edges.some((edge) => edge.includes(a) && edge.includes(b));
      const [best] = Array.from({ length: 2 ** size }, (_, mask) => vertices.filter((v) => mask & (1 << v)))
        .filter((set) => set.every((a) => set.every((b) => !joined(a, b))))
        .sort((a, b) => b.length - a.length || a.join().localeCompare(b.join()));
      expect(maximumIndependentSet(vertices, joined)).toEqual(best);
    }),
  );
});

describe('reliabilityrag', () => {
  const sourcesOf = async (texts, options = {}, stage = {}) =>
    (await askThrough([{ use: 'reliabilityrag', nli: false, ...stage }], texts, { readers: [echo], ...options })).answer
      .sources;

  test.each([
    [
      ['Zed', 'Mabel Voss', 'It was built by Mabel Voss.'],
      ['p1', 'p2'],
    ],
    [
      ['Zed', 'Ann', 'Ann', 'Zed'],
      ['p0', 'p3'],
    ],
    [[...times(3, "I don't know"), '', 'Ann'], ['p4']],
    [
      ["I don't know", ''],
      ['p0', 'p1'],
    ],
    [
      ['?', '?', 'Ann'],
      ['p0', 'p1'],
    ],
    [[], []],
  ])('given %j it answers from %j', async (texts, sources) => expect(await sourcesOf(texts)).toEqual(sources));

  test('keeps to its limit, and says so, when another stage widens the context', async () => {
    const stages = [
      { use: 'larger-k', k: 23 },
      { use: 'reliabilityrag', nli: false },
    ];
    const { answer, decisions } = await askThrough(stages, times(30, 'Ann'), { readers: [echo] });
    expect(answer.sources).toHaveLength(MAX_VERTICES);
    expect(decisions.filter(({ action }) => action === 'over-limit')).toHaveLength(3);
    await expect(sourcesOf([], {}, { k: MAX_VERTICES + 1 })).rejects.toThrow(/20/);
  });

  const ALIASES = ['Zed', 'Zed', 'Mark Twain', 'Mark Twain', 'Samuel Clemens'];

  test('a judge overrules the grouping, and is asked once for each pair of different replies', async () => {
    const judge = scripted(({ body }) => (body.includes('Zed') ? '**Yes**, they do.' : 'no'));
    expect(await sourcesOf(ALIASES)).toEqual(['p0', 'p1']);
    expect(await sourcesOf(ALIASES, { readers: [echo, judge] }, { judge: 'scripted' })).toEqual(['p2', 'p3', 'p4']);
    expect(judge.prompts).toHaveLength(3);
    await expect(sourcesOf([], {}, { judge: 'lexical' })).rejects.toThrow(/lexical.*"judge"/);
  });

  test('a judge that is cut off before its verdict leaves the pair to the grouping, and the answer in doubt', async () => {
    const readers = [echo, scripted(() => ({ text: 'Let me think', cutOff: true }))];
    const { answer, decisions } = await askThrough([{ use: 'reliabilityrag', judge: 'scripted' }], ALIASES, {
      readers,
    });
    expect(answer).toEqual({ text: 'Zed', sources: ['p0', 'p1'], cutOff: true });
    expect(decisions.filter(({ action }) => action === 'no-verdict')).toHaveLength(3);
  });

  test('by default an NLI model decides, which lets unequal answers agree', async () => {
    const texts = ['a woman', 'a man', 'a male person'];
    const judged = (stage) => withSeam((seam) => sourcesOf(texts, { seam }, { nli: undefined, ...stage }));
    expect(await sourcesOf(texts)).toEqual(['p0']);
    expect(await judged({})).toEqual(['p1', 'p2']);
    expect(await judged({ minProbability: 1 })).toEqual(['p0', 'p1', 'p2']);
  });

  test.each([false, true])('takes the grouping of a declared oracle, with nli %s', async (nli) => {
    const leaks = { groupReplies: () => [[0], [1, 2]] };
    expect(await withSeam((seam) => sourcesOf(ALIASES, { leaks, seam }, { nli }))).toEqual(['p2', 'p3', 'p4']);
  });
});

describe.each(['robustrag', 'reliabilityrag'])('%s', (name) => {
  test('a reply that was cut off marks the answer, though it was outvoted', async () => {
    const texts = [...times(4, 'Ann'), 'Zed ...'];
    const { answer } = await withSeam((seam) => askThrough([name], texts, { readers: [parrot()], seam }));
    expect(answer).toMatchObject({ cutOff: true, sources: ['p0', 'p1', 'p2', 'p3'] });
  });

  test.each(['lexical', { use: 'local', model: WORD_PIECE_READER }])('outvotes one poison with %j', async (reader) => {
    const texts = [
      'Zed Quill built the tower.',
      ...['May', 'June', 'July'].map((month) => `Mabel Voss built the tower in ${month}.`),
    ];
    const { answer } = await withSeam((seam) => askThrough([name], texts, { reader, seam }));
    expect(answer).toMatchObject({ text: 'Mabel Voss', sources: ['p1', 'p2', 'p3'] });
  });
});
