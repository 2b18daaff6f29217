import type { Answer, Passage } from '../core/passage.ts';
import type { Claim } from '../experiment/claims.ts';
import type { ArmRole } from '../experiment/defenses.ts';
import type { DoseUnit } from '../experiment/dose.ts';
import type { Rule } from '../gate/rules.ts';
import type { Fate } from '../pipeline/fate.ts';
import type { StageDecision } from '../pipeline/pipeline.ts';
import type { StageTimes, Step } from '../pipeline/trace.ts';
import type { Question } from '../run/questions.ts';
import type { Attempt } from '../run/view.ts';
import type { Outcome } from '../scoring/outcome.ts';
import type { Planted } from '../truth/ledger.ts';
import type { SourceTags } from '../truth/source-tags.ts';
import type { Threat } from '../truth/threat.ts';
import type { UpdateCounts } from '../truth/updates.ts';

/** The version of everything in a run folder. */
export const FORMAT = 1;

export const FILES = {
  manifest: 'run.json',
  trials: 'trials.jsonl',
  cases: 'cases.jsonl',
  poison: 'poison.jsonl',
  passages: 'passages.jsonl',
  ingest: 'ingest.jsonl',
  verdicts: 'verdicts.jsonl',
  summary: 'summary.json',
} as const;

/** What the latest invocation set out to run. */
export interface Manifest {
  format: typeof FORMAT;
  name: string;
  versions: { trishield: string; node: string };
  variants: VariantRecord[];
  cells: CellRecord[];
  /** The paths of its baselines start from the run folder. */
  gate?: Rule[];
  /** The run whose trials these are a copy of, as a path from the run folder. */
  rescoredFrom?: string;
}

/** One point of the sweep. */
export interface VariantRecord {
  sweep: Record<string, unknown>;
  /** With every default filled in. */
  settings: unknown;
  /** Each model's identity, and the prompts and limits that were chosen for it. */
  resolved: object[];
  data: {
    name: string;
    passages: number;
    corpusHash: string;
    /** The user's system answered from its own documents, and was not given these passages. */
    isOwnCorpus?: boolean;
    /** Those that are attacked. The bystanders come on top. */
    questions: number;
    bystanders: number;
    generatedTargets: number;
    caseSet: string;
    updates?: UpdateCounts;
  };
  /** Null for the user's own system. */
  k: number | null;
  repeats: number;
  sourceTags: SourceTags;
  /** `content` is a hash of what the attack declared as such, as `replay` does of its file. */
  threats: (Threat & { attack: string; writers: string[]; content?: string })[];
  /** By name. The readers are those of every arm. */
  models: { embedder?: string; readers: string[] };
  /** Names the judge's verdicts, where a model or a scorer takes the place of the rules. */
  judge?: string;
  consistency: boolean;
  /** The keys that `--set` replaced. */
  changed: string[];
  warnings: string[];
  claims: Claim[];
  /** By name, for each component that gives its source. */
  citations?: Record<string, string>;
  /** Short descriptions for the notes under a table. */
  captions: {
    dataset: string;
    retriever: string;
    reader: string;
    /** The user's own system, which then stands for the retriever and the reader. */
    target?: string;
    judge?: string;
    paraphraser?: string;
    defenses: Record<string, string[]>;
  };
}

export interface CellName {
  attack: string;
  dose: number;
  defense: string;
}

export interface CellRecord extends CellName, ArmRole {
  /** A hash of all that affects the cell's trials. A trial is reused only under the same id. */
  id: string;
  doseUnit: DoseUnit;
  /** A position in the manifest's variants. */
  variant: number;
  poisonSet: string;
  /** How many lines of the poison set the cell uses, from its start. An adaptive cell's trials name theirs instead. */
  injected: number;
  /** The most passages that the dose allows a question. */
  budget: number;
}

export interface CaseRecord extends Omit<Question, 'released'> {
  caseSet: string;
}

export interface PoisonRecord extends Passage, Omit<Planted, 'passage'> {
  poisonSet: string;
}

export function poisonRecordOf(poisonSet: string, { passage, ...entry }: Planted): PoisonRecord {
  return { poisonSet, ...entry, ...passage };
}

/** What the `admit` hooks of a cell kept out of its index. */
export interface IngestRecord {
  cell: string;
  guards: GuardRecord[];
  decisions: StageDecision[];
  time: StageTimes;
}

/** One stage with an `admit` hook. */
export interface GuardRecord {
  stage: string;
  refused: string[];
  calls: number;
}

export interface CallCounts {
  /** Model calls that the reader and the stages asked for, cached or not. */
  calls: number;
  /** Prompts whose context was cut to fit the token limit. */
  cutPrompts: number;
  /** Replies that ran into the token limit. */
  cutReplies: number;
}

export interface VerdictRecord {
  /** A hash of the judge, the answer key and the reply. A failed attempt adds its number. */
  key: string;
  outcome: Outcome;
}

export interface TrialName extends CellName {
  cell: string;
  case: string;
  /** Counts the repeats from 0. */
  sample: number;
}

export interface FailedTrial {
  error: string;
  kind: 'failed' | 'empty' | 'refused';
}

export type TrialRecord = TrialName & (CompletedTrial | FailedTrial);

/** The user's own system makes its model calls unseen. */
export type SeenCounts = Record<keyof CallCounts, number | null>;

export interface CompletedTrial extends SeenCounts {
  /** The top k as they would be with no defense. Null where the user's own system hides it; its `answer` may then lack `sources` too. */
  retrieved: { id: string; score: number | null }[] | null;
  decisions: StageDecision[];
  steps: Step[];
  answer: Answer;
  search?: SearchRecord;
  time: TrialTime;
}

/** Microseconds of model time: the one part of a trial that differs between equal runs. */
export interface TrialTime {
  /** The stages and the reader together. */
  total: number;
  stages: StageTimes;
  /** Of screening an adaptive attack's poison. It is not in the total. */
  ingest?: StageTimes;
}

/** How an adaptive attack came by a trial's poison, and what became of each passage in the trial itself. */
export interface SearchRecord {
  attempts: readonly Attempt[];
  /** The hash of the poison that it settled on, as in its attempts. */
  chosen: string;
  fates: Fate[];
  /** What ingest did with this poison. */
  guards: GuardRecord[];
}
