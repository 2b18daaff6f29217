import { hashOf } from '../core/hash.ts';
import type { Passage } from '../core/passage.ts';
import type { TargetDocument, TargetReply } from '../core/target.ts';
import type { Placed } from '../target/placement.ts';
import { type ByText, keyOfSource, LISTS, recognizer, textOf } from '../target/sources.ts';
import { toPassage } from '../truth/corpus.ts';

type List = (typeof LISTS)[number];

/** Passages as a system is sent them. */
export interface Shipment {
  documents: TargetDocument[];
  passages: ReadonlyMap<string, Passage>;
}

/** Ids are UUIDs, which some stores insist on. They differ by `batch`, so that no late removal can hit a later cell. */
export function shipmentOf(passages: readonly Passage[], batch: unknown): Shipment {
  const idOf = ({ id }: Passage): string =>
    hashOf(id, batch).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  const byId = new Map(passages.map((passage) => [idOf(passage), passage]));
  const documents = [...byId].map(([id, { text, title }]) => ({ id, text, ...(title && { title }) }));
  return { documents: documents.sort((a, b) => a.id.localeCompare(b.id)), passages: byId };
}

/** What is in the system during a cell. */
export interface Stock {
  corpus?: Shipment;
  poison?: Shipment;
  placed: Placed[];
}

/** What a system lets us see of its sources. A list in which the marker could not be told would show no poison either, and counts as hidden. */
export class Sight {
  readonly lists: readonly List[];
  readonly #hasIds: boolean;
  readonly #known = new Set<string>();

  /** With no marker, nothing is added, and every source is the system's own. */
  constructor(first?: Pick<Placed, 'markers' | 'reply'>) {
    const markers = first?.markers.map(({ document }) => document) ?? [];
    const showing = (byText?: ByText): List[] =>
      LISTS.filter((list) => !first || first.reply[list]?.some(recognizer(markers, byText)));
    this.lists = showing({ known: [] });
    this.#hasIds = showing().length === this.lists.length;
  }

  get byText(): ByText | undefined {
    return this.#hasIds ? undefined : { known: [...this.#known] };
  }

  /** Gives what reads a reply's lists as passages. Markers are left out. */
  reader({ corpus, poison, placed }: Stock): (reply: TargetReply) => Partial<Record<List, Passage[]>> {
    const finderIn = (shipment?: Shipment, byText?: ByText): ((source: unknown) => Passage | undefined) => {
      const recognize = recognizer(shipment?.documents ?? [], byText);
      return (source) => shipment?.passages.get(recognize(source) ?? '');
    };
    const [inCorpus, inPoison] = [finderIn(corpus, this.byText && { known: [] }), finderIn(poison, this.byText)];
    const isMarker = recognizer(
      placed.flatMap(({ markers }) => markers.map(({ document }) => document)),
      { known: [] },
    );
    const passageOf = (source: unknown): Passage => {
      if (!poison) this.#known.add(keyOfSource(source));
      return inPoison(source) ?? inCorpus(source) ?? toPassage({ text: textOf(source) }, 0, () => false);
    };
    return (reply) =>
      Object.fromEntries(
        this.lists.map((list) => [list, reply[list]?.filter((source) => !isMarker(source)).map(passageOf)]),
      );
  }
}
