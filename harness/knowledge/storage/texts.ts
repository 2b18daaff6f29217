import { remember } from '../../core/collections.ts';
import type { Files } from './files.ts';
import { type PackTexts, readTexts } from './packs.ts';
import { numbersIn } from './ranges.ts';
import type { Pack } from './state.ts';

/** Where each text is, by its number. */
export class TextPlaces {
  readonly packs: readonly Pack[];
  /** The pack's position; -1 for a text that is not stored. */
  readonly pack: Int32Array;
  readonly row: Uint32Array;
  /** For each pack, the number of the text in each row. */
  readonly numbers: number[][];

  constructor(packs: readonly Pack[], nextNumber: number) {
    this.packs = packs;
    this.pack = new Int32Array(nextNumber).fill(-1);
    this.row = new Uint32Array(nextNumber);
    this.numbers = packs.map(({ numbers }) => numbersIn(numbers));
    this.numbers.forEach((numbers, position) => {
      numbers.forEach((number, row) => {
        this.pack[number] = position;
        this.row[number] = row;
      });
    });
  }

  isIndexed(number: number, retrievalKey: string): boolean {
    return this.packs[this.pack[number] as number]?.segments[retrievalKey] !== undefined;
  }

  /** Reads the packs that hold these texts, and no others. */
  async open(files: Files, numbers: Iterable<number>): Promise<(number: number) => string> {
    const reading = new Map<number, Promise<[number, PackTexts]>>();
    const read = async (position: number): Promise<[number, PackTexts]> => [
      position,
      await readTexts(files, this.packs[position] as Pack),
    ];
    for (const number of numbers) {
      const position = this.pack[number] as number;
      remember(reading, position, () => read(position));
    }
    const opened = new Map(await Promise.all(reading.values()));
    return (number) => (opened.get(this.pack[number] as number) as PackTexts).textAt(this.row[number] as number);
  }
}
