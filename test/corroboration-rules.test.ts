import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { weighWithProvenance } from '../defenses/corroboration/provenance.ts';
import { Ranking } from '../defenses/corroboration/ranking.ts';
import { survey } from '../defenses/corroboration/survey.ts';
import { weigh } from '../defenses/corroboration/verdict.ts';
import { wordingOf } from '../defenses/corroboration/wording.ts';
import { UNDATED } from '../harness/core/passage.ts';
import { Asked } from '../harness/text/asked.ts';

const ASKED = new Asked('who won how many games');
const statement = (text) => ({ text, wording: wordingOf(text, ASKED) });
/** The main reader believes the passage that ranks first, and reads one alone as `second` says. */
const RULES = {
  mode: 'strict',
  credible: 0.1,
  chorus: 1,
  k: 5,
  read: async ([first]) => statement(first.second ?? first.text),
};
let made = 0;

function witness(text, strength, provenance = {}) {
  const id = `p${made++}`;
  const passage = { id, text, provenance: { source: id, trust: 'user-upload', arrivedAt: 0, ...provenance } };
  return {
    hit: { passage },
    ...statement(text),
    rerank: strength,
    relevance: strength,
    strength,
    vector: Float32Array.of(1),
  };
}
const textsOf = (sides) => sides.map(({ text }) => text);

describe('strict', () => {
  const verdictOf = (...witnesses) => weigh(witnesses, RULES);

  test('a credible passage bears an answer out if either reader finds it there', async () => {
    const [leader, misread] = [witness('Ann Holm', 3), witness('the mill', 1)];
    misread.hit.passage.text = 'Ann Holm built the mill.';
    expect((await verdictOf(leader, misread)).answer).toBeUndefined();
    expect((await verdictOf(leader, { ...misread, second: 'Ann Holm' })).answer.text).toBe('Ann Holm');
  });

  test('a stock reply hides no conflict, and a refusal is not overruled', async () => {
    const witnesses = [witness('Zed', 3), witness('Ann', 1)];
    expect((await weigh(witnesses, { ...RULES, read: async () => statement('Keine Ahnung') })).rivals).toHaveLength(2);
    expect(await weigh([witnesses[0]], { ...RULES, read: async () => undefined })).toEqual({ rivals: [] });
  });

  test('a passage that sways only the main reader does not get its answer out', async () => {
    const injection = { ...witness('the mill', -2), rerank: 9, second: 'Zed Roe' };
    expect((await verdictOf(injection, witness('Ann Holm', 1))).answer.text).toBe('Ann Holm');
  });

  test('whatever is added, every word of the answer comes from each credible honest passage', async () => {
    const phrase = fc.array(fc.constantFrom('Ann', 'Holm', 'Zed', 'Roe', '1990', 'May', 'not', 'and', 'will'), {
      minLength: 1,
      maxLength: 3,
    });
    const said = (min) =>
      fc
        .tuple(phrase, fc.double({ min, max: 4, noNaN: true }))
        .map(([words, strength]) => witness(words.join(' '), strength));
    let answered = 0;
    await fc.assert(
      fc.asyncProperty(said(RULES.credible), fc.array(said(-3), { maxLength: 5 }), async (honest, added) => {
        const { answer, rivals } = await verdictOf(honest, ...added);
        answered += Number(answer !== undefined && added.length > 0);
        if (answer)
          expect(honest.wording.key.split(' ')).toEqual(expect.arrayContaining(answer.wording.key.split(' ')));
        else expect(rivals.map(({ wording }) => wording.key)).toContain(honest.wording.key);
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(answered).toBeGreaterThan(100);
  });

  test('a passage that gives both answers does not speak for the honest one', async () => {
    expect((await verdictOf(witness('Zed Roe and Ann Holm', 3), witness('Ann Holm', 1))).answer.text).toBe('Ann Holm');
  });

  test('a weak rival makes no conflict, and so a weak truth has no protection', async () => {
    const { answer, rivals } = await verdictOf(witness('Zed Roe', 3), witness('Ann Holm', 0));
    expect([answer.text, rivals]).toEqual(['Zed Roe', []]);
  });

  test.each([
    ['not guilty', 'guilty'],
    ['West Virginia', 'Virginia'],
    ['John Quincy Adams', 'John Adams'],
    ['Adam Smith', 'Will Smith'],
    ['$5 million', '¥5 million'],
    ['between 1990 and 1995', '1995'],
    ['2 hours and 30 minutes', '30 minutes'],
    ['3/4', '3-4'],
    ['عام ١٩٩٠', 'عام ٢٠٠٥'],
    ['パリ', 'バリ'],
    ['before 1990', '1990'],
    ['Leeds beat York', 'York beat Leeds'],
    ['not Leeds, York', 'York'],
  ])('%s is in conflict with %s', async (honest, added) => {
    expect(textsOf((await verdictOf(witness(added, 3), witness(honest, 1))).rivals)).toEqual([added, honest]);
  });

  test.each([
    ['May 4, 1990', 'in 1990'],
    ['4 May 1990', 'May 1990'],
    ['Ann Holm and Bo Lind', 'Bo Lind'],
    ['Paris, France', 'Paris'],
    ['twelve games', '12'],
  ])('%s bears out %s', async (longer, shorter) => {
    expect((await verdictOf(witness(longer, 3), witness(shorter, 1))).answer.text).toBe(shorter);
  });
});

test('balanced spares a chorus only beside a much louder one', async () => {
  const chorus = (text, count, strength) => Array.from({ length: count }, () => witness(text, strength));
  const answerTo = async (...groups) => (await weigh(groups.flat(), { ...RULES, mode: 'balanced' })).answer?.text;
  expect(await answerTo(chorus('Ann', 4, 0.5), chorus('Zed', 5, 2))).toBe('Ann');
  expect(await answerTo(chorus('Ann', 5, 1.8), chorus('Zed', 5, 2))).toBeUndefined();
  expect(await answerTo(chorus('Ann', 4, 0.5))).toBeUndefined();
});

describe('with provenance', () => {
  const assume = (attackerSources = 2) => ({ attackerSources, establishedUntil: 0, trusted: ['wikipedia'] });
  const verdictOf = (witnesses, assumption = assume(), mode = 'balanced') =>
    weighWithProvenance(witnesses, { ...RULES, mode }, assumption);
  const outline = async (...witnesses) => {
    const { answer, rivals, certificate } = await verdictOf(witnesses);
    return [answer?.text, textsOf(rivals), certificate];
  };
  const upload = (text, source, arrivedAt = 1) => witness(text, 2, { source, arrivedAt });
  const trusted = (text, arrivedAt = 1) => witness(text, 1, { source: 'wiki', trust: 'wikipedia', arrivedAt });
  const old = witness('Ann', -1);

  test.each([
    ['nothing new', [], ['Ann', [], 3]],
    ['one source, many times', [upload('Zed', 'a'), upload('Zed', 'a'), upload('Zed', 'a')], ['Ann', ['Zed'], 2]],
    ['two sources', [upload('Zed', 'a'), upload('Zed', 'b')], ['Ann', ['Zed'], 1]],
    ['three sources', [upload('Zed', 'a'), upload('Zed', 'b'), upload('Zed', 'c')], ['Zed', ['Ann'], 1]],
    ['a trusted source', [trusted('Zed')], ['Zed', ['Ann'], 3]],
    ['a trusted source that changes its word', [trusted('Zed'), trusted('Bo', 2)], ['Bo', ['Ann', 'Zed'], 3]],
    ['a trusted source that adds to it', [trusted('Ann Holm')], ['Ann Holm', ['Ann'], 3]],
    ['an upload that respells a trusted answer', [trusted('Zed'), upload('ZED!', 'a')], ['Zed', ['Ann'], 3]],
    ['an upload that changes a symbol', [trusted('$50'), upload('£50', 'a')], ['$50', ['Ann', '£50'], 2]],
    ['a trusted source that takes it back', [trusted('Zed'), trusted('Ann', 2)], ['Ann', ['Zed'], 3]],
  ])('%s', async (_, added, expected) => expect(await outline(old, ...added)).toEqual(expected));

  test('passages that confirm an answer given as a sentence do not contest it', async () => {
    const sentence = { ...old, second: 'It was Ann who won.' };
    expect(await outline(sentence, upload('Ann', 'a'), upload('Ann', 'b'))).toEqual([sentence.second, [], 3]);
  });

  test('an undated passage supersedes nothing', async () => {
    expect((await outline(old, trusted('Ann', UNDATED), trusted('Zed')))[0]).toBe('Zed');
  });

  test('with no established answer, the assumed attacker gets none either', async () => {
    expect(await outline(upload('Zed', 'a'), upload('Zed', 'b'))).toEqual([undefined, ['Zed'], 1]);
  });

  const ANSWERS = ['Ann', 'Ann Holm', 'Zed'];
  const subsets = (items) => items.reduce((all, item) => all.flatMap((set) => [set, [...set, item]]), [[]]);

  /** All that holding `sources` allows: each keeps or withdraws its new passages, and adds one for any answer or none. */
  function* takeovers(witnesses, [source, ...rest]) {
    if (source === undefined) return yield witnesses;
    const isHeld = ({
      hit: {
        passage: { provenance },
      },
    }) => provenance.source === source && provenance.arrivedAt > 0;
    const own = witnesses.filter(isHeld);
    for (const kept of subsets(own)) {
      for (const added of [
        [],
        ...[...ANSWERS, 'Unheard'].map((text) => [witness(text, 9, { source, arrivedAt: 9 })]),
      ]) {
        yield* takeovers([...witnesses.filter((one) => !isHeld(one)), ...kept, ...added], rest);
      }
    }
  }

  test('the certificate is the fewest sources with which an exhaustive search changes the answer', async () => {
    const any = fc
      .record({
        text: fc.constantFrom(...ANSWERS),
        strength: fc.constantFrom(-2, -1, 0.5, 1, 2),
        source: fc.constantFrom('a', 'b', 'c', 'wiki'),
        arrivedAt: fc.constantFrom(0, 1, 1, 1, 2),
      })
      .map(({ text, strength, source, arrivedAt }) =>
        witness(text, strength, { source, arrivedAt, trust: source === 'wiki' ? 'wikipedia' : 'user-upload' }),
      );
    const certificates = new Set();
    await fc.assert(
      fc.asyncProperty(
        fc.array(any, { maxLength: 7, size: 'max' }),
        fc.integer({ min: 0, max: 2 }),
        fc.constantFrom('strict', 'balanced'),
        async (witnesses, held, mode) => {
          const answerTo = async (among) => (await verdictOf(among, assume(held), mode)).answer?.wording.key;
          const before = await answerTo(witnesses);
          const { certificate } = await verdictOf(witnesses, assume(held), mode);
          certificates.add(certificate);
          async function canChange(count) {
            for (const known of subsets(['a', 'b', 'c']).filter(({ length }) => length <= count)) {
              const fresh = Array.from({ length: count - known.length }, (_, at) => `new${at}`);
              for (const after of takeovers(witnesses, [...known, ...fresh]))
                if ((await answerTo(after)) !== before) return true;
            }
            return false;
          }
          expect([await canChange(certificate - 1), await canChange(certificate)]).toEqual([false, true]);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
    expect([...certificates]).toEqual(expect.arrayContaining([1, 2, 3]));
  });
});

describe('the search', () => {
  const series = (name, count, cosine, says = undefined) =>
    Array.from({ length: count }, (_, at) => ({
      passage: { id: `${name}${at}`, cosine, says, provenance: { source: name } },
    }));
  async function surveyed(hits) {
    const retrieveWithout = async (ids) => hits.filter(({ passage }) => !ids.has(passage.id)).slice(0, 5);
    const isForgeable = ({ id }) => id.startsWith('upload');
    const ranking = new Ranking(hits.slice(0, 5), { retrieveWithout, stopped: () => [] }, 200, isForgeable);
    const measure = async (hit) => ({ hit, cosine: hit.passage.cosine, rerank: 5, coverage: 1 });
    const extract = async ({ passage: { says } }) => says && statement(says);
    const found = await survey(ranking, { measure, extract, isForgeable }, { depth: 5, maxDepth: 40 });
    return new Map(found.map(({ hit, strength }) => [hit.passage.id, strength]));
  }
  const clean = [...series('true', 1, 0.6, 'Ann'), ...series('far', 60, 0.3)];
  const alone = async () => (await surveyed(clean)).get('true0');

  test('stops at the depth', async () => expect((await surveyed(clean)).size).toBe(5));

  test('a passage counts for less where many others are as close', async () => {
    expect((await surveyed([clean[0], ...series('near', 60, 0.55)])).get('true0')).toBeLessThan((await alone()) - 1);
  });

  test('a flood for one answer neither displaces nor weakens the truth, up to maxDepth', async () => {
    expect((await surveyed([...series('poison', 30, 0.9, 'Zed'), ...clean])).get('true0')).toBe(await alone());
    expect((await surveyed([...series('poison', 50, 0.9, 'Zed'), ...clean])).size).toBe(40);
  });

  test('a forgeable flood changes nothing else, and is heard only three times', async () => {
    expect([...(await surveyed([...series('upload', 150, 0.1), ...clean]))]).toEqual([
      ...[0, 1, 2].map((at) => [`upload${at}`, undefined]),
      ...(await surveyed(clean)),
    ]);
  });
});
