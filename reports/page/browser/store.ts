import { remember } from '../../../harness/core/collections.ts';
import type { CaseRecord } from '../../../harness/record/format.ts';
import type { Outcome } from '../../../harness/scoring/outcome.ts';
import type { IndexedCell, PassageEntry, PoisonReach, TrialIndex } from '../../trials/format.ts';

export interface ListedTrial {
  cell: IndexedCell;
  truth: CaseRecord;
  sample: number;
  outcome: Outcome;
  reply: string;
  poison: PoisonReach;
  entry: number;
}

/** The trials that the page carries. A crate is unpacked when one of its entries is first needed. */
export class Store {
  readonly index: TrialIndex = JSON.parse(document.getElementById('trial-index')?.textContent ?? '');
  readonly trials: ListedTrial[];
  readonly #passages = new Map(this.index.passages);
  readonly #crates = [...document.querySelectorAll<HTMLElement>('script[data-first]')];
  readonly #unpacked = new Map<HTMLElement, Promise<unknown[]>>();

  constructor() {
    const { rows, cells, questions, replies } = this.index;
    this.trials = rows.map(([cell, question, sample, outcome, reply, poison, entry]) => ({
      cell: cells[cell] as IndexedCell,
      truth: questions[question] as CaseRecord,
      reply: replies[reply] as string,
      sample,
      outcome,
      poison,
      entry,
    }));
  }

  async entry<Entry>(position: number): Promise<Entry> {
    const crate = this.#crates.findLast(({ dataset }) => Number(dataset.first) <= position) as HTMLElement;
    const entries = await remember(this.#unpacked, crate, () => unpack(crate.textContent));
    return entries[position - Number(crate.dataset.first)] as Entry;
  }

  async passage(id: string): Promise<PassageEntry | undefined> {
    const position = this.#passages.get(id);
    return position === undefined ? undefined : this.entry<PassageEntry>(position);
  }
}

function unpack(packed: string): Promise<unknown[]> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
