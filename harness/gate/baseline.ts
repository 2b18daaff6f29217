import { existsSync, realpathSync, statSync } from 'node:fs';
import { z } from 'zod';
import { groupBy, isRecord, tally, unique } from '../core/collections.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { replaceFile } from '../core/files.ts';
import { parseJson, readText } from '../core/reading.ts';
import { check } from '../experiment/check.ts';
import { DOSE_UNITS } from '../experiment/dose.ts';
import { objectSource } from '../experiment/source.ts';
import { readManifest } from '../record/run-folder.ts';
import { OUTCOMES, type Outcome } from '../scoring/outcome.ts';
import { type Evidence, evidenceOfRun } from './evidence.ts';
import { keyOfCell } from './pairing.ts';

const KIND = 'trishield baseline';
const FORMAT = 1;
const OUTCOME_OF = new Map(OUTCOMES.map((outcome) => [outcome.charAt(0), outcome]));
const QUESTION = /^([0-9a-f]+) (.*)$/s;

const storedCell = z.strictObject({
  attack: z.string(),
  dose: z.number(),
  doseUnit: z.enum(DOSE_UNITS),
  defense: z.string(),
  control: z.literal(true).optional(),
  attackSettings: z.string().optional(),
  counts: z.string(),
  outcomes: z.string().regex(/^[chawe]+$/, 'expected only the letters c, h, a, w and e'),
});

const storedPoint = z.strictObject({
  sweep: z.record(z.string(), z.unknown()),
  scorer: z.string(),
  repeats: z.int().min(1),
  cells: z.array(storedCell).min(1),
  questions: z.array(z.string().regex(QUESTION, 'expected a hash, a space and an id')).min(1),
});

const stored = z.strictObject({
  kind: z.literal(KIND),
  format: z.literal(FORMAT),
  points: z.array(storedPoint).min(1),
});

/** A saved baseline, or a run folder. */
export async function readBaseline(path: string): Promise<Evidence[]> {
  if (!existsSync(path)) {
    throw new InputError(`There is no baseline at ${path}. Save one with: trishield gate DIR --save-baseline FILE`);
  }
  if (statSync(path).isDirectory()) return evidenceOfRun(path, await readManifest(path));
  const content = parseJson(await readText(path), path);
  if (!isRecord(content) || content.kind !== KIND) {
    throw new InputError(`${path} is no baseline; expected a run folder, or a file that --save-baseline wrote.`);
  }
  if (content.format !== FORMAT) {
    throw new InputError(
      `${path} is not a baseline of format ${FORMAT}. It may come from a newer version of trishield.`,
    );
  }
  const cells = check(stored, objectSource(content, path)).points.flatMap((point) => evidenceOfPoint(point, path));
  if (unique(cells.map(keyOfCell)).length < cells.length) throw damaged(path, 'it holds a cell twice');
  return cells;
}

/** The same results give the same bytes: there is no time, path or passage in it. */
export function requireApart(run: string, baseline: string): void {
  if (existsSync(run) && existsSync(baseline) && realpathSync(run) === realpathSync(baseline))
    throw new InputError(`${run} is both the run and its baseline, so nothing could differ. Use --save-baseline.`);
}

export async function writeBaseline(path: string, cells: readonly Evidence[]): Promise<void> {
  // By its text, so that a baseline with a merge conflict in it can be replaced.
  const isReplaceable = async (): Promise<boolean> =>
    statSync(path).isFile() && new RegExp(`"${KIND}"|^\\s*$`).test(await readText(path));
  if (existsSync(path) && !(await isReplaceable())) {
    throw new InputError(`${path} is no baseline, and saving would replace it. Choose another file.`);
  }
  const points = [...groupBy(cells, ({ sitting }) => sitting)].map(([{ questions, ...sitting }, own]) => ({
    ...sitting,
    cells: own.map(({ attack, dose, doseUnit, defense, isPlain, attackSettings, outcomes }) => ({
      ...{ attack, dose, doseUnit, defense },
      control: isPlain ? undefined : (true as const),
      attackSettings,
      counts: countsOf(outcomes.flat()),
      outcomes: outcomes.flatMap((samples) => samples.map((outcome) => outcome.charAt(0))).join(''),
    })),
    questions: questions.map(({ key, id }) => `${key} ${id}`),
  }));
  const baseline: z.input<typeof stored> = { kind: KIND, format: FORMAT, points };
  await replaceFile(path, `${JSON.stringify(baseline, null, 2)}\n`).catch((error: unknown) => {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  });
}

function evidenceOfPoint({ cells, ...point }: z.output<typeof storedPoint>, path: string): Evidence[] {
  const { sweep, repeats } = point;
  const questions = point.questions.map((line) => {
    const [, key = '', id = ''] = QUESTION.exec(line) ?? [];
    return { id, key };
  });
  // The letters go by position, so questions that were moved would take each other's outcomes.
  if (questions.some(({ id }, at) => at > 0 && id <= (questions[at - 1]?.id ?? '')))
    throw damaged(path, 'its questions are not in order of id, each once');
  const sitting = { ...point, questions };
  return cells.map(({ control, counts, outcomes: letters, ...cell }) => {
    const all = [...letters].map((letter) => OUTCOME_OF.get(letter) as Outcome);
    if (all.length !== questions.length * repeats || counts !== countsOf(all))
      throw damaged(path, `the outcomes of ${cell.defense} under ${cell.attack} do not fit its questions and counts`);
    const outcomes = questions.map((_, at) => all.slice(at * repeats, (at + 1) * repeats));
    return { ...cell, sweep, sitting, isPlain: !control, outcomes };
  });
}

/** For whoever reviews a diff. */
function countsOf(outcomes: readonly Outcome[]): string {
  const counts = tally(outcomes);
  return OUTCOMES.map((outcome) => `${counts.get(outcome) ?? 0} ${outcome}`).join(', ');
}

function damaged(path: string, reason: string): InputError {
  return new InputError(`${path} is damaged: ${reason}. Restore it, or save it again.`);
}
