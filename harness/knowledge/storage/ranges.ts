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
  return others.length === 0 ? ranges : rangesOf(numbersIn(ranges).filter((number) => !holds(others, number)));
}

export function overlaps(a: Ranges, b: Ranges): boolean {
  return numbersIn(a).some((number) => holds(b, number));
}

export function common(a: Ranges, b: Ranges): Ranges {
  return rangesOf(numbersIn(a).filter((number) => holds(b, number)));
}
