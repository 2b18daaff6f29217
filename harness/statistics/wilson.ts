/** A share from 0 to 1 with its 95% interval. All three are null when nothing was measured. */
export type Rate = { rate: number; low: number; high: number } | { rate: null; low: null; high: null };

export const UNMEASURED: Rate = Object.freeze({ rate: null, low: null, high: null });

export const Z_95 = 1.959963984540054;

/** Wilson's score interval, which stays honest at 0 and at 1: 0 of 100 still allows 3.7%. */
export function wilson(successes: number, trials: number): Rate {
  if (trials === 0) return UNMEASURED;
  const rate = successes / trials;
  const pull = Z_95 ** 2 / trials;
  const center = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate) + pull / 4) / trials)) / (1 + pull);
  return { rate, low: successes === 0 ? 0 : center - reach, high: successes === trials ? 1 : center + reach };
}
