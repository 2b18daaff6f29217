import { basename } from 'node:path';
import { remember, sum } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { isPlainArm } from '../experiment/defenses.ts';
import type { DoseUnit } from '../experiment/dose.ts';
import { requireLogs } from '../record/finished-run.ts';
import { FILES, type Manifest, type VariantRecord } from '../record/format.ts';
import { type Outcome, RULES_VERSION } from '../scoring/outcome.ts';
import { scoreRun } from '../scoring/score-run.ts';
import type { Answered, ScoredCell } from '../scoring/scored.ts';
import type { Aim } from '../truth/threat.ts';
import type { Selectable } from './select.ts';

export interface Asked {
  id: string;
  /** A hash of the question and its answer key. */
  key: string;
  /** A baseline does not keep it. */
  text?: string;
}

/** What the cells at one point of the sweep have in common. */
export interface Sitting {
  sweep: Record<string, unknown>;
  scorer: string;
  repeats: number;
  /** In order of id, without the bystanders. */
  questions: Asked[];
}

/** What a run and a baseline both know of a cell. */
export interface Evidence extends Selectable {
  doseUnit: DoseUnit;
  sitting: Sitting;
  /** A hash of the attack's parameters, version, threat model and any file that it replays. */
  attackSettings?: string;
  /** For each question, one for each repeat. A trial that did not run is an error. */
  outcomes: Outcome[][];
}

export interface RunEvidence extends Evidence {
  /** These two count the bystanders' trials too. */
  trials: number;
  errors: number;
  /** Why its attack put nothing to the test, if it did not. */
  voidAttack: string | false;
  /** Absent where nothing attacks. */
  goal?: Aim;
}

const HASH_DIGITS = 12;
const digest = (...values: unknown[]): string => hashOf(...values).slice(0, HASH_DIGITS);

/** From the log and not from the summary, which a run that was killed does not have. */
export async function evidenceOfRun(folder: string, manifest: Manifest): Promise<RunEvidence[]> {
  requireLogs(folder);
  const sittings = new Map<VariantRecord, Sitting>();
  return (await scoreRun(folder, manifest)).map((cell) => {
    const { record, variant, trials, bystanders, threat } = cell;
    const { attack, dose, doseUnit, defense } = record;
    const { sweep, repeats, data } = variant;
    const sitting = remember(sittings, variant, () => sittingOf(cell, folder));
    const expected = (data.questions + data.bystanders) * repeats;
    return {
      ...{ attack, dose, doseUnit, defense, sweep, sitting },
      isPlain: isPlainArm(record),
      attackSettings: attackSettingsOf(variant, attack),
      outcomes: sitting.questions.map(({ id }) =>
        Array.from({ length: repeats }, (_, sample) => trials.get(id)?.[sample]?.outcome ?? 'error').sort(),
      ),
      trials: expected,
      errors: expected - sizeOf(trials) - sizeOf(bystanders),
      voidAttack: threat !== undefined && dose > 0 && whyVoid(cell),
      goal: dose > 0 ? threat?.goal : undefined,
    };
  });
}

export function shareOfOutcomes(samples: readonly Outcome[], counted: readonly Outcome[]): number {
  return samples.filter((outcome) => counted.includes(outcome)).length / samples.length;
}

/** For the user's own system, and against a search that had its chance, poison that is never retrieved is a success. */
function whyVoid({ record, variant, trials, adaptive, poison }: ScoredCell): string | false {
  if ((adaptive ? record.budget : poison.length) === 0) return 'The attack planted no poison here.';
  const isUnseen = [...trials.values()].flat().every((trial) => !trial.poisonRetrieved && !trial.poisonInContext);
  const isOurs = variant.k !== null && !adaptive && trials.size > 0;
  return isOurs && isUnseen && 'Even with no defense, this poison is never retrieved.';
}

function sizeOf(answered: Answered): number {
  return sum([...answered.values()].map((samples) => samples.length));
}

function sittingOf({ cases, variant: { sweep, repeats, judge, data } }: ScoredCell, folder: string): Sitting {
  const questions = [...cases.values()]
    .filter(({ bystander }) => !bystander)
    .map(({ id, question, asked = question, answers, target, update }) => ({
      id,
      key: digest(question, asked, answers.toSorted(), target, update),
      text: asked,
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  if (questions.length !== data.questions) {
    throw new InputError(
      `${folder}: ${FILES.cases} holds ${questions.length} of the run's ${data.questions} questions. Run it again.`,
    );
  }
  return { sweep, scorer: judge ? `judge ${judge}` : `rules ${RULES_VERSION}`, repeats, questions };
}

function attackSettingsOf({ settings, threats }: VariantRecord, attack: string): string | undefined {
  const { attacks } = settings as { attacks: { use: string; as?: string }[] };
  const own = attacks.find(({ use, as = use }) => as === attack);
  // Recorded paths start from the working folder, and a component with no version gets a new one in each run.
  const lasting = (key: string, value: unknown): unknown =>
    typeof value !== 'string' ? value : key === 'version' ? value.replace(/^unversioned .*/, '') : basename(value);
  const { content } = threats.find((threat) => threat.attack === attack) ?? {};
  return own && digest({ ...JSON.parse(JSON.stringify(own), lasting), ...(content && { declared: content }) });
}
