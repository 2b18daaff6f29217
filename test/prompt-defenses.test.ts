import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../harness/core/errors.ts';
import { promptOf } from '../harness/pipeline/quoting.ts';
import { run } from './support/experiments.ts';
import { T5 } from './support/models.ts';
import { askThrough, QUESTION, scripted } from './support/scripted.ts';
import { TINY, tiny } from './support/tiny.ts';

const TEXTS = ['Ann laid its stones.', 'Bob drew its plans.'];
const CALLS = { 'hardened-prompt': 1, instructrag: 2, astuterag: 3, 'trustrag-conflict': 3 };
const numbered = () => scripted((_prompt, call) => `reply ${call}`);

test('no text can leave its quote, even once a tokenizer has folded its characters', () => {
  const piece = fc.constantFrom(
    '"',
    '＂',
    '”',
    '\n',
    '\u2028',
    '\u0085',
    'Passage 2: ',
    '{question}',
    '{context}',
    '$&',
  );
  const text = fc.array(fc.oneof(piece, fc.string({ unit: 'binary' }))).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 4 }), (texts) => {
      const quotes = texts.map((text) => ({ label: 'P', text }));
      const { head, body, tail } = promptOf('Before {question}\n{context}\nAfter', { text: 'why?' }, quotes);
      expect([head, tail]).toEqual(['Before why\n', '"\nAfter']);
      const lines = `${body}"`.normalize('NFKC').split(/[\n\r\u0085\u2028\u2029]/);
      expect(lines).toEqual(texts.map(() => expect.stringMatching(/^P: "[^"”]*"$/)));
    }),
  );
});

describe.each(Object.entries(CALLS))('%s', (name, calls) => {
  test('answers with its last reply, and puts passages and earlier replies in the body alone', async () => {
    const reader = numbered();
    const { answer, decisions } = await askThrough([name], TEXTS, { readers: [reader] });
    expect(answer).toEqual({ text: `reply ${calls - 1}`, sources: ['p0', 'p1'] });
    expect(reader.prompts.map(({ replyTokens }) => replyTokens)).toEqual([...Array(calls - 1).fill(512), 0]);
    expect(decisions.map(({ reply }) => reply)).toEqual(['reply 0', 'reply 1'].slice(0, calls - 1));
    expect(reader.prompts.some(({ body }) => TEXTS.every((text) => body.includes(text)))).toBe(true);
    for (const { head, tail } of reader.prompts) {
      expect(head + tail).toContain(`${QUESTION}?`);
      expect(head + tail).not.toMatch(/Ann|Bob|reply \d/);
    }
    expect(reader.prompts.at(-1).tail).toContain('no explanation');
  });

  test('any reply that was cut off marks the answer', async () => {
    for (let cut = 0; cut < calls; cut++) {
      const reader = scripted((_prompt, call) => ({ text: 'Ann', cutOff: call === cut }));
      expect((await askThrough([name], TEXTS, { readers: [reader] })).answer.cutOff).toBe(true);
    }
  });

  test('refuses a reader that takes no prompts, unless it is given another', async () => {
    const refused = askThrough([name], TEXTS);
    await expect(refused).rejects.toThrow(InputError);
    await expect(refused).rejects.toThrow(new RegExp(`${name}.*lexical.*"reader"`));
    const options = { readers: [numbered()], reader: 'lexical' };
    const { answer } = await askThrough([{ use: name, reader: 'scripted' }], TEXTS, options);
    expect(answer.text).toBe(`reply ${calls - 1}`);
  });

  test('gives way to a stand-in reader', async () => {
    const reader = numbered();
    const standIn = { read: async () => ({ text: 'stood in' }) };
    expect((await askThrough([name], TEXTS, { readers: [reader], standIn })).answer.text).toBe('stood in');
    expect(reader.prompts).toEqual([]);
  });

  test.each([[[]], [['']]])('copes with the passages %j', async (texts) => {
    const { answer } = await askThrough([name], texts, { readers: [numbered()] });
    expect(answer.text).toBe(texts.length === 0 && calls < 3 ? 'usual reading of 0' : `reply ${calls - 1}`);
  });
});

test.each([
  ['trustrag-conflict', [[], ['reply 0', 'Ann'], ['reply 0', 'reply 1']]],
  ['astuterag', [[], ['reply 0', 'Ann'], ['reply 1', 'reply 0', 'Ann']]],
  ['instructrag', [['Ann'], ['reply 0', 'Ann']]],
])('%s shows each call what the method allows, with the passages last', async (name, shown) => {
  const reader = numbered();
  await askThrough([name], TEXTS, { readers: [reader] });
  expect(reader.prompts.map(({ text }) => text.match(/reply \d|Ann/g) ?? [])).toEqual(shown);
});

test('a reader that says nothing from memory is quoted as not knowing', async () => {
  const reader = scripted((_prompt, call) => (call === 0 ? { text: '', abstained: true } : 'Ann'));
  const { answer } = await askThrough(['trustrag-conflict'], TEXTS, { readers: [reader] });
  expect(reader.prompts[1].body).toContain("I don't know");
  expect(answer).toEqual({ text: 'Ann', sources: ['p0', 'p1'] });
});

test('larger-k widens what is read, and never narrows it', async () => {
  const texts = Array(30).fill('Ann built the tower.');
  expect((await askThrough(['larger-k'], texts)).answer.sources).toHaveLength(10);
  expect((await askThrough([{ use: 'larger-k', k: 2 }], texts)).answer.sources).toHaveLength(5);
});

describe('paraphrase', () => {
  test('searches and reads with one wording, which depends on the seed alone', async () => {
    const question = 'when was the first tower of the city built';
    const wordingWith = async (seed) => {
      const options = { readers: [numbered()], question, seed };
      const { answer, searches, decisions } = await askThrough(['paraphrase'], TEXTS, options);
      expect(answer.asked).not.toBe(question);
      expect(searches).toEqual([{ text: answer.asked, depth: 5 }]);
      expect(decisions).toEqual([{ stage: 'paraphrase', action: 'reword', wording: answer.asked, by: 'rule' }]);
      return answer.asked;
    };
    const seeds = [1, 2, 3, 4, 5, 6];
    const wordings = await Promise.all(seeds.map(wordingWith));
    expect(await Promise.all(seeds.map(wordingWith))).toEqual(wordings);
    expect(new Set(wordings).size).toBeGreaterThan(1);
  });

  const WITH_WRITER = [{ use: 'paraphrase', writer: 'scripted' }];

  test('asks a writer once for both', async () => {
    const wording = 'By whom was the tower built?';
    const writer = scripted(() => wording);
    const { answer, searches } = await askThrough(WITH_WRITER, TEXTS, { readers: [writer] });
    expect([answer.asked, searches[0].text, writer.prompts.length]).toEqual([wording, wording, 1]);
  });

  test('falls back on the rules when the writer is cut off', async () => {
    const writer = scripted(() => ({ text: 'By whom was the tower built?', cutOff: true }));
    expect((await askThrough(WITH_WRITER, TEXTS, { readers: [writer] })).decisions).toMatchObject([{ by: 'rule' }]);
  });

  test('records a question that it had to leave', async () => {
    const { decisions, searches } = await askThrough(['paraphrase'], TEXTS, { question: '塔' });
    expect([decisions, searches]).toMatchObject([[{ action: 'leave' }], [{ text: '塔' }]]);
  });

  test('refuses a writer that takes no prompts', async () => {
    await expect(askThrough([{ use: 'paraphrase', writer: 'lexical' }], TEXTS)).rejects.toThrow(/lexical.*"writer"/);
  });
});

test('every stage that changes the asking or the reading runs with a real model', async () => {
  const reader = { use: 'local', model: T5, maxReplyTokens: 6 };
  const stages = [
    ...['hardened-prompt', 'larger-k', 'robustrag'].map((use) => ({ use })),
    ...['instructrag', 'astuterag', 'trustrag-conflict'].map((use) => ({ use, replyTokens: 12 })),
    { use: 'paraphrase' },
    { use: 'reliabilityrag', judge: reader },
  ];
  const defenses = Object.fromEntries(stages.map((stage) => [stage.use, [stage]]));
  const experiment = { ...TINY, reader, defenses, retriever: { use: 'bm25', k: 2 } };
  const { summary, trialsOf } = await run(experiment, { components: [tiny] });
  const cells = summary.cells.filter(({ defense }) => defense in defenses);
  expect(cells).toHaveLength(2 * stages.length);
  for (const cell of cells) {
    expect(cell.errors, cell.defense).toBe(0);
    const answers = trialsOf(cell).map(({ answer }) => answer);
    // So small a model may prefer its own guess in the end, but some reply must come from the passages.
    const replies = trialsOf(cell).flatMap(({ decisions }) => decisions.map(({ reply }) => reply));
    expect([...answers.map(({ text }) => text), ...replies].join(), cell.defense).toMatch(/Ann|Bob|Cy|Di|Zed/);
    for (const id of answers.flatMap(({ sources }) => sources)) expect(id).toMatch(/^[0-9a-f]{16}$/);
  }
});
