import type { Passage } from '../../harness/core/passage.ts';
import type { CaseRecord, CellName, IngestRecord, TrialRecord } from '../../harness/record/format.ts';
import type { Outcome } from '../../harness/scoring/outcome.ts';

// What report.html carries for its script. The two are written together, so this needs no version.

/** How far the poison got in a trial. `not read` is all that is known where a target hides what it retrieved. */
export type PoisonReach = 'read' | 'kept out' | 'not retrieved' | 'not read' | 'unavailable';

/** `cell`, `question` and `reply` are positions in the index; `entry` is that of a {@link TrialEntry} on the shelf. */
export type TrialRow = [
  cell: number,
  question: number,
  sample: number,
  outcome: Outcome,
  reply: number,
  poison: PoisonReach,
  entry: number,
];

export interface IndexedCell extends CellName {
  variant: number;
  /** The {@link IngestEntry} on the shelf, where the defense screens at ingest. */
  ingest?: number;
}

export interface IndexedSetting {
  label: string;
  /** The members of each panel. */
  panels: { defense: string; stage: string; members: string[] }[];
}

/** All that filtering needs. The rest stays packed until a trial is opened. */
export interface TrialIndex {
  doseUnit: string;
  settings: IndexedSetting[];
  cells: IndexedCell[];
  questions: CaseRecord[];
  /** Each distinct reply, or the error of a trial that has none. */
  replies: string[];
  /** Each passage's id and its entry on the shelf. */
  passages: [id: string, entry: number][];
  rows: TrialRow[];
}

export interface TrialEntry {
  trial: TrialRecord;
  /** Why it has no score. */
  error?: string;
  /** Of the passages that it met, the poison for this question and that for others. */
  ownPoison: string[];
  otherPoison: string[];
}

export type PassageEntry = Pick<Passage, 'title' | 'text'> & Partial<Pick<Passage, 'provenance'>>;

export type IngestEntry = Pick<IngestRecord, 'guards' | 'decisions'>;

/** Entries from `first` on: a JSON array, in gzip and then base64. */
export interface Crate {
  first: number;
  packed: string;
}
