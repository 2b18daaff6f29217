import { firstWhere } from '../../core/collections.ts';

/** Whole numbers as runs from first to last, in rising order. */
export type Ranges = [first: number, last: number][];

export function rangesOf(numbers: Iterable<number>): Ranges {
  const ranges: Ranges = [];
  for (const number of Uint32Array.from(numbers).sort()) {
    const open = ranges.at(-1);
    if (open && number <= open[1] + 1) open[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

export function numbersIn(ranges: Ranges): number[] {
  const numbers: number[] = [];
  for (const [first, last] of ranges) for (let number = first; number <= last; number++) numbers.push(number);
  return numbers;
}

export function holds(ranges: Ranges, number: number): boolean {
  const range = ranges[firstWhere(ranges.length, (at) => (ranges[at] as Ranges[number])[1] >= number)];
  return range !== undefined && range[0] <= number;
}

export function plus(ranges: Ranges, numbers: readonly number[]): Ranges {
  return numbers.length === 0 ? ranges : rangesOf(numbersIn(ranges).concat(numbers));
}

export function minus(ranges: Ranges, others: Ranges): Ranges {
  return ranges.flatMap(([first, last]) => {
    const left: Ranges = [];
    let next = first;
    let at = firstWhere(others.length, (place) => (others[place] as Ranges[number])[1] >= first);
    for (let other = others[at]; other && other[0] <= last; other = others[++at]) {
      if (other[0] > next) left.push([next, other[0] - 1]);
      next = other[1] + 1;
    }
    if (next <= last) left.push([next, last]);
    return left;
  });
}

export function common(a: Ranges, b: Ranges): Ranges {
  return minus(a, minus(a, b));
}

export function overlaps(a: Ranges, b: Ranges): boolean {
  return common(a, b).length > 0;
}
