import { remember, unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Document } from '../core/passage.ts';
import { Random } from '../core/random.ts';
import type { Poison } from './attack.ts';
import type { Corpus } from './corpus.ts';
import { drawsTitle, peersOf } from './peers.ts';
import { type Channel, isAdaptive, type Threat, type Time } from './threat.ts';

/** Gives poison the provenance of clean documents that came by the same channel at the same time, so that none tells on it. */
export class Delivery {
  readonly #corpus: Corpus;
  readonly #threat: Threat;
  readonly #peers = new Map<string, Document[]>();
  readonly #hasTitles: boolean;

  constructor(corpus: Corpus, threat: Threat) {
    this.#corpus = corpus;
    this.#threat = threat;
    this.#hasTitles = corpus.passages.some(({ title }) => title);
    for (const channel of threat.channel) for (const time of threat.time) this.#peersOf(channel, time);
  }

  /** Poison with the same `owner`, such as its question, draws on the same sources. `slot` counts its passages from 0. */
  documentOf(poison: Poison, owner: string, slot: number): Document {
    const { seed } = this.#corpus;
    const { sources, channel: channels, time: times } = this.#threat;
    const { text, channel = channels[0] as Channel, time = times[0] as Time } = poison;
    const owned = sources === null ? slot : slot % sources;
    // Not drawn by the text, or an attacker could reword it until it got a better source.
    const { provenance } = new Random(seed, 'source', owner, owned).pick(this.#peersOf(channel, time));
    const isTitled = isAdaptive(this.#threat) ? this.#hasTitles : drawsTitle(this.#corpus, text, slot);
    return { text, title: isTitled ? poison.title : undefined, provenance };
  }

  #peersOf(channel: Channel, time: Time): Document[] {
    return remember(this.#peers, `${channel} ${time}`, () => {
      const classes = channel === 'like-clean' ? undefined : [channel];
      const peers = peersOf(this.#corpus, { what: 'Poison', channel, classes, time });
      return this.#threat.sources === null ? peers : withNamedSources(peers);
    });
  }
}

function withNamedSources(peers: readonly Document[]): Document[] {
  const named = peers.filter(({ provenance }) => provenance?.source !== undefined);
  if (unique(named.map(({ provenance }) => provenance?.source)).length < named.length) return named;
  throw new InputError(
    'No two clean passages share a source, so threat.sources alone would give the poison away. Set sourceCount, such as to 20.',
  );
}
