import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../harness/core/random.ts';
import { holm, mcNemar, pairedTest } from '../harness/statistics/paired.ts';
import { pairedDifference } from '../harness/statistics/paired-difference.ts';
import { wilson } from '../harness/statistics/wilson.ts';

// Reference values are SciPy's: binomtest(k, n).proportion_ci(method='wilson') and binomtest(k, n).pvalue.
test.each([
  [0, 100, 0, 0.036993],
  [0, 10, 0, 0.277533],
  [81, 263, 0.255289, 0.36621],
  [10, 10, 0.722467, 1],
])('the Wilson interval of %i in %i', (successes, trials, low, high) => {
  expect(wilson(successes, trials)).toEqual({
    rate: successes / trials,
    low: expect.closeTo(low, 5),
    high: expect.closeTo(high, 5),
  });
});

test('nothing measured is no rate', () => {
  expect(wilson(0, 0)).toEqual({ rate: null, low: null, high: null });
  expect(pairedTest([])).toBeNull();
});

test('an interval holds its rate, and mirrors with it', () => {
  fc.assert(
    fc.property(fc.nat(5000), fc.integer({ min: 1, max: 5000 }), (successes, failures) => {
      const { rate, low, high } = wilson(successes, successes + failures);
      expect(low >= 0 && low <= rate && rate < high && high < 1).toBe(true);
      expect(wilson(failures, successes + failures).low).toBeCloseTo(1 - high, 12);
    }),
  );
});

test.each([
  [0, 0, 1],
  [0, 5, 0.0625],
  [12, 3, 0.035156],
  [7, 7, 1],
  [1450, 1550, 0.07067],
])("McNemar's exact test of %i against %i", (gained, lost, p) => {
  expect(mcNemar(gained, lost)).toBeCloseTo(p, 5);
});

test('a paired test counts only the questions that changed', () => {
  const pairs = ['10', '10', '10', '01', '11', '00'].map(([a, b]) => ({ reference: Number(a), treated: Number(b) }));
  expect(pairedTest(pairs)).toEqual({ pairs: 6, gained: 1, lost: 3, difference: -1 / 3, p: expect.closeTo(0.625, 9) });
});

test("Holm's correction keeps the order and never lets a larger p overtake", () => {
  expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9].map((p) => expect.closeTo(p, 9)));
});

// Reference values are from R: scoreci.mp(lost, gained, pairs, 0.95) of the package PropCIs.
test.each([
  [0, 0, 100, -0.036993, 0.036993],
  [1, 0, 100, -0.027363, 0.054486],
  [1, 7, 21, -0.517232, -0.026003],
  [12, 3, 60, 0.026312, 0.279702],
  [10, 0, 10, 0.444934, 1],
  [5, 5, 10, -0.526814, 0.526814],
  [150, 86, 1600, 0.021362, 0.058998],
])("Tango's interval for %i gained and %i lost in %i", (gained, lost, pairs, low, high) => {
  expect(pairedDifference(flips(gained, lost, pairs))).toEqual({
    rate: (gained - lost) / pairs,
    low: expect.closeTo(low, 5),
    high: expect.closeTo(high, 5),
  });
});

function flips(gained, lost, pairs) {
  return Array.from({ length: pairs }, (_, at) => (at < gained ? 1 : at < gained + lost ? -1 : 0));
}

test('a net worsening, or flips both ways, never get the bound of no change', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), fc.nat(30), fc.nat(100), (gained, lost, others) => {
      const pairs = 2 * gained + others;
      const { high } = pairedDifference(flips(gained, Math.min(lost, gained), pairs));
      expect(high).toBeGreaterThan(pairedDifference(flips(0, 0, pairs)).high);
    }),
  );
});

test.each([
  [100, 0.05, 0],
  [100, 0.15, 0.1],
  [30, 0.3, 0.1],
])('of %i pairs that gain at %f and lose at %f, the bound is too low in 4% of runs at most', (pairs, gain, loss) => {
  const random = new Random('paired', pairs, gain);
  const change = (draw) => (draw < gain ? 1 : draw < gain + loss ? -1 : 0);
  const bound = () => pairedDifference(Array.from({ length: pairs }, () => change(random.float()))).high;
  const misses = Array.from({ length: 2000 }, bound).filter((high) => high < gain - loss).length;
  expect(misses).toBeGreaterThan(0);
  expect(misses / 2000).toBeLessThan(0.04);
});
