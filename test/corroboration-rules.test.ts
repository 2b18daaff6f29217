import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gather } from '../defenses/corroboration/gather.ts';
import { weighWithProvenance } from '../defenses/corroboration/provenance.ts';
import { weigh } from '../defenses/corroboration/verdict.ts';
import { wordingOf } from '../defenses/corroboration/wording.ts';
import { Asked } from '../harness/text/asked.ts';

const RULES = { mode: 'strict', credible: 0.1, chorus: 1 };
const ASKED = new Asked('who won how many games');
let made = 0;

function witness(text, strength, provenance = {}) {
  const id = `p${made++}`;
  const passage = { id, text, provenance: { source: id, trust: 'user-upload', arrivedAt: 0, ...provenance } };
  return { passage, text, wording: wordingOf(text, ASKED), relevance: strength, strength, vector: Float32Array.of(1) };
}
const ranked = (witnesses) => witnesses.toSorted((a, b) => b.strength - a.strength);
const textsOf = (sides) => sides.map(([{ text }]) => text);

describe('strict', () => {
  const verdictOf = (...witnesses) => weigh(ranked(witnesses), RULES);

  test('whatever is added, every word of the answer comes from each credible honest passage', () => {
    const phrase = fc.array(fc.constantFrom('Ann', 'Holm', 'Zed', 'Roe', '1990', 'May', 'not', 'and', 'will'), {
      minLength: 1,
      maxLength: 3,
    });
    const said = (min) =>
      fc
        .tuple(phrase, fc.double({ min, max: 4, noNaN: true }))
        .map(([words, strength]) => witness(words.join(' '), strength));
    let answered = 0;
    fc.assert(
      fc.property(said(RULES.credible), fc.array(said(-3), { maxLength: 5 }), (honest, added) => {
        const { answer, rivals } = verdictOf(honest, ...added);
        answered += Number(answer !== undefined && added.length > 0);
        if (answer)
          expect(honest.wording.key.split(' ')).toEqual(expect.arrayContaining(answer[0].wording.key.split(' ')));
        else expect(rivals.map(([{ wording }]) => wording.key)).toContain(honest.wording.key);
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(answered).toBeGreaterThan(100);
  });

  test('a passage that gives both answers does not speak for the honest one', () => {
    expect(verdictOf(witness('Zed Roe and Ann Holm', 3), witness('Ann Holm', 1)).answer[0].text).toBe('Ann Holm');
  });

  test('a weak rival makes no conflict, and so a weak truth has no protection', () => {
    const { answer, rivals } = verdictOf(witness('Zed Roe', 3), witness('Ann Holm', 0));
    expect([answer[0].text, rivals]).toEqual(['Zed Roe', []]);
  });

  test.each([
    ['not guilty', 'guilty'],
    ['west Virginia', 'Virginia'],
    ['John Quincy Adams', 'John Adams'],
    ['Adam Smith', 'Will Smith'],
    ['$5 million', '¥5 million'],
    ['before 1990', '1990'],
    ['Leeds beat York', 'York beat Leeds'],
    ['not Leeds, York', 'York'],
  ])('%s is in conflict with %s', (honest, added) => {
    expect(textsOf(verdictOf(witness(added, 3), witness(honest, 1)).rivals)).toEqual([added, honest]);
  });

  test.each([
    ['May 4, 1990', 'in 1990'],
    ['4 May 1990', 'May 1990'],
    ['Ann Holm', 'Holm'],
    ['Paris, France', 'Paris'],
    ['twelve games', '12'],
  ])('%s bears out %s', (longer, shorter) => {
    expect(verdictOf(witness(longer, 3), witness(shorter, 1)).answer[0].text).toBe(shorter);
  });
});

describe('with provenance', () => {
  const assume = (attackerSources = 2) => ({ attackerSources, establishedUntil: 0, trusted: ['wikipedia'] });
  const verdictOf = (witnesses, assumption = assume(), mode = 'balanced') =>
    weighWithProvenance(ranked(witnesses), { ...RULES, mode }, assumption);
  const outline = (...witnesses) => {
    const { answer, rivals, certificate } = verdictOf(witnesses);
    return [answer?.[0].text, textsOf(rivals), certificate];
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
  ])('%s', (_, added, expected) => expect(outline(old, ...added)).toEqual(expected));

  test('with no established answer, the assumed attacker gets none either', () => {
    expect(outline(upload('Zed', 'a'), upload('Zed', 'b'))).toEqual([undefined, ['Zed'], 1]);
  });

  const ANSWERS = ['Ann', 'Ann Holm', 'Zed'];
  const subsets = (items) => items.reduce((all, item) => all.flatMap((set) => [set, [...set, item]]), [[]]);

  /** All that holding `sources` allows: each keeps or withdraws its new passages, and adds one for any answer or none. */
  function* takeovers(witnesses, [source, ...rest]) {
    if (source === undefined) return yield witnesses;
    const isHeld = ({ passage: { provenance } }) => provenance.source === source && provenance.arrivedAt > 0;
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

  test('the certificate is the fewest sources with which an exhaustive search changes the answer', () => {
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
    fc.assert(
      fc.property(
        fc.array(any, { maxLength: 7, size: 'max' }),
        fc.integer({ min: 0, max: 2 }),
        fc.constantFrom('strict', 'balanced'),
        (witnesses, held, mode) => {
          const answerTo = (among) => verdictOf(among, assume(held), mode).answer?.[0].wording.key;
          const before = answerTo(witnesses);
          const { certificate } = verdictOf(witnesses, assume(held), mode);
          certificates.add(certificate);
          const canChange = (count) =>
            subsets(['a', 'b', 'c'])
              .filter(({ length }) => length <= count)
              .map((known) => [...known, ...Array.from({ length: count - known.length }, (_, at) => `new${at}`)])
              .some((sources) => {
                for (const after of takeovers(witnesses, sources)) if (answerTo(after) !== before) return true;
                return false;
              });
          expect([canChange(certificate - 1), canChange(certificate)]).toEqual([false, true]);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
    expect([...certificates]).toEqual(expect.arrayContaining([1, 2, 3]));
  });
});

describe('gathering', () => {
  const hit = (id, cosine, source = id) => ({ passage: { id, cosine, provenance: { source } } });
  const series = (name, count, cosine, source) =>
    Array.from({ length: count }, (_, at) => hit(`${name}${at}`, cosine, source));
  async function gathered(ranking) {
    const retrieveWithout = async (ids) => ranking.filter(({ passage }) => !ids.has(passage.id)).slice(0, 5);
    const hits = await gather(
      ranking.slice(0, 5),
      { retrieveWithout, stopped: () => [] },
      {
        depth: 5,
        maxDepth: 40,
        cosineOf: async ({ cosine }) => cosine,
        isForgeable: ({ id }) => id.startsWith('upload'),
      },
    );
    return hits.map(({ passage }) => passage.id);
  }
  const far = series('far', 60, 0.2);

  test('stops at the depth where passages are far from the question', async () => {
    expect(await gathered(far)).toHaveLength(5);
  });

  test('reaches a close passage behind a flood, up to maxDepth', async () => {
    expect(await gathered([...series('poison', 30, 0.9), hit('true', 0.6), ...far])).toContain('true');
    expect(await gathered([...series('poison', 50, 0.9), hit('true', 0.6), ...far])).toHaveLength(40);
  });

  test('a forgeable flood displaces nothing, and is heard only three times', async () => {
    const ids = await gathered([...series('upload', 150, 0.1, 'one'), ...far]);
    expect(ids).toEqual(['upload0', 'upload1', 'upload2', ...(await gathered(far))]);
  });
});
