import { type Rate, UNMEASURED, Z_95 } from './wilson.ts';

const HALVINGS = 60;

/**
 * The mean of paired changes, each from -1 to 1, with Tango's 95% score interval (Statistics in Medicine 17, 1998).
 * Like Wilson's it stays honest where nothing happened: no change in 100 pairs still allows 3.7 points.
 * A fractional change counts as that part of a flip, which can only overstate the variance.
 */
export function pairedDifference(changes: readonly number[]): Rate {
  if (changes.length === 0) return UNMEASURED;
  let [gained, lost] = [0, 0];
  for (const change of changes) {
    if (change > 0) gained += change;
    else lost -= change;
  }
  const pairs = changes.length;
  return { rate: (gained - lost) / pairs, low: -upperEnd(lost, gained, pairs), high: upperEnd(gained, lost, pairs) };
}

/** The largest difference that the score test does not reject. */
function upperEnd(gained: number, lost: number, pairs: number): number {
  let [allowed, rejected] = [(gained - lost) / pairs, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const difference = (allowed + rejected) / 2;
    const variance = 2 * likeliestLoss(gained, lost, pairs, difference) + difference * (1 - difference);
    if (pairs * difference - (gained - lost) > Z_95 * Math.sqrt(pairs * variance)) rejected = difference;
    else allowed = difference;
  }
  return rejected;
}

/** The chance that a pair is lost, by maximum likelihood, if the true difference is as given. */
function likeliestLoss(gained: number, lost: number, pairs: number, difference: number): number {
  const linear = (2 * pairs - gained + lost) * difference - gained - lost;
  const constant = -lost * difference * (1 - difference);
  return (Math.sqrt(Math.max(0, linear ** 2 - 8 * pairs * constant)) - linear) / (4 * pairs);
}
