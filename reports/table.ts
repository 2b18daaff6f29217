import type { TrialFilter } from './trials/filter.ts';

/** What a page may add to an entry. Its text stands without it. */
export interface Mark {
  /** The trials behind the figure. */
  trials?: TrialFilter;
  /** A share to draw as the entry's background. */
  heat?: number | null;
  /** Small print under the text. */
  note?: string;
  /** A share to draw beside the text. */
  bar?: { share: number; of: 'poison' | 'clean' };
}

export interface Table {
  title?: string;
  columns: { title: string; align: 'left' | 'right' }[];
  rows: string[][];
  /** In the shape of `rows`. */
  marks?: (Mark | undefined)[][];
}

export type Column<Item> = [
  title: string,
  align: 'left' | 'right',
  text: (item: Item) => string,
  mark?: (item: Item) => Mark | undefined,
];

/** A row for each item. A column with nothing in it is left out. */
export function tableFrom<Item>(items: readonly Item[], columns: readonly Column<Item>[], title?: string): Table {
  const filled = columns.filter(([, , text]) => items.some((item) => text(item) !== ''));
  return {
    title,
    columns: filled.map(([title, align]) => ({ title, align })),
    rows: items.map((item) => filled.map(([, , text]) => text(item))),
    marks: items.map((item) => filled.map(([, , , mark]) => mark?.(item))),
  };
}
