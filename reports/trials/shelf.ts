import { gzipSync } from 'node:zlib';
import type { Crate } from './format.ts';

/** Small enough that a browser unpacks one in a few milliseconds. */
const CRATE_CHARACTERS = 1 << 18;
/** Higher levels take twice the time to save a fifth. */
const GZIP_LEVEL = 3;

/** Numbers the values that it is given, and holds them packed. */
export class Shelf {
  readonly #crates: Crate[] = [];
  #loose: string[] = [];
  #characters = 0;
  #count = 0;

  add(value: object): number {
    if (this.#characters >= CRATE_CHARACTERS) this.#pack();
    const json = JSON.stringify(value);
    this.#loose.push(json);
    this.#characters += json.length;
    return this.#count++;
  }

  crates(): readonly Crate[] {
    if (this.#loose.length > 0) this.#pack();
    return this.#crates;
  }

  #pack(): void {
    const packed = gzipSync(`[${this.#loose.join()}]`, { level: GZIP_LEVEL }).toString('base64');
    this.#crates.push({ first: this.#count - this.#loose.length, packed });
    this.#loose = [];
    this.#characters = 0;
  }
}
