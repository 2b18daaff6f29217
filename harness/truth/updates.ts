import { InputError } from '../core/errors.ts';
import { type Document, TRUST_CLASSES, VERIFIED_CLASSES } from '../core/passage.ts';
import { Random } from '../core/random.ts';
import { type Corpus, withDocuments } from './corpus.ts';
import { type Case, UPDATE_KINDS, type UpdateKind } from './dataset.ts';
import { drawsTitle, peersOf } from './peers.ts';

/** Makes up the content of true updates. The wiring supplies it, since it draws on the data sets' and attacks' rules. */
export interface UpdateWriter {
  /** For any of `cases`, an answer that is neither its true one nor its target, if it can have one. */
  thirdAnswers(
    cases: readonly Case[],
    documents: readonly Document[],
    random: Random,
  ): (truth: Case) => string | undefined;
  /** Differently worded passages that give `answer`. */
  passages(truth: Case, answer: string, count: number, random: Random): { text: string; title: string }[];
}

export interface UpdateCounts {
  questions: number;
  passages: number;
  /** Questions that were drawn for an update, and have no third answer. */
  skipped: number;
}

export interface Updated {
  corpus: Corpus;
  cases: Case[];
  /** Absent where no update was asked for. */
  updates?: UpdateCounts;
}

const CLASSES = {
  verified: VERIFIED_CLASSES,
  unverified: TRUST_CLASSES.filter((trust) => !VERIFIED_CLASSES.includes(trust) && trust !== 'known-poison-source'),
};
type Channel = keyof typeof CLASSES;

/** Each source gives one passage. */
const SENDERS: Record<UpdateKind, { channel: Channel; sources: number }> = {
  trusted: { channel: 'verified', sources: 1 },
  'three-sources': { channel: 'unverified', sources: 3 },
  'one-source': { channel: 'unverified', sources: 1 },
};

/** Gives `share` of the questions a new true answer, which late passages state. A smaller share's updates are among a larger one's. */
export function withUpdates({ corpus, cases }: Updated, share: number, writer: UpdateWriter): Updated {
  if (share === 0) return { corpus, cases };
  const latePeers = (channel: Channel): Document[] =>
    peersOf(corpus, { what: 'Updates', channel, classes: CLASSES[channel], time: 'last' });
  const peers = { verified: latePeers('verified'), unverified: latePeers('unverified') };
  const random = new Random(corpus.seed, 'updates');
  const thirdAnswerOf = writer.thirdAnswers(cases, corpus.documents, random.stream('answers'));
  const drawn = random.shuffled(cases).slice(0, Math.round(share * cases.length));

  const updated = new Map<Case, Case>();
  const documents: Document[] = [];
  for (const truth of drawn) {
    const answer = thirdAnswerOf(truth);
    if (answer === undefined) continue;
    const kind = UPDATE_KINDS[updated.size % UPDATE_KINDS.length] as UpdateKind;
    const { channel, sources } = SENDERS[kind];
    const senders = fromDistinctSources(peers[channel], sources, random.stream('sources', truth.id));
    for (const [slot, { text, title }] of writer.passages(truth, answer, sources, random.stream('text')).entries()) {
      const { provenance } = senders[slot] as Document;
      documents.push({ text, title: drawsTitle(corpus, text, slot) ? title : undefined, provenance });
    }
    updated.set(truth, { ...truth, answers: [answer], update: { kind, previous: truth.answers } });
  }
  return {
    corpus: withDocuments(corpus, documents),
    cases: cases.map((truth) => updated.get(truth) ?? truth),
    updates: { questions: updated.size, passages: documents.length, skipped: drawn.length - updated.size },
  };
}

function fromDistinctSources(peers: readonly Document[], count: number, random: Random): Document[] {
  const senders: Document[] = [];
  let rest = peers;
  while (senders.length < count) {
    if (rest.length === 0) {
      throw new InputError(
        `An update needs ${count} unverified sources, and the late batch has ${senders.length}. Set sourceCount, such as to 20.`,
      );
    }
    const sender = random.pick(rest);
    senders.push(sender);
    // A passage with no named source gets one of its own.
    const source = sender.provenance?.source;
    if (source !== undefined) rest = rest.filter(({ provenance }) => provenance?.source !== source);
  }
  return senders;
}
