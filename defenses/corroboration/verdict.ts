import { groupBy } from '../../harness/core/collections.ts';
import { verdictOf } from '../../harness/text/words.ts';
import { chorusScores } from './chorus.ts';
import { type Found, isWitness, type Witness, witnessesAmong } from './survey.ts';
import { bearsOut, mentions, overlap, type Statement } from './wording.ts';

export const MODES = ['strict', 'balanced', 'none'] as const;

export interface Rules {
  mode: (typeof MODES)[number];
  /** The strength from which a witness cannot be overruled without saying so. */
  credible: number;
  /** The score above which a chorus is set aside. */
  chorus: number;
  /** Passages that the main reader gets together. */
  k: number;
  /** The main reader's answer from these passages, unless it has none. */
  read(among: readonly Found[]): Promise<Statement | undefined>;
}

/** An answer, and the passages that give it. */
export interface Side<Support extends Found = Found> extends Statement {
  support: readonly Support[];
}

export interface Verdict {
  /** Absent where the stage abstains. `shown` is what the main reader had, if the answer is its own. */
  answer?: Side & { shown?: readonly Found[] };
  rivals: Side[];
  /** Where choruses were looked for: their members' scores, and those set aside. */
  choruses?: { scores: ReadonlyMap<Found, number>; aside: readonly Found[] };
}

/** A chorus that another outscores by this much is spared: of two answers, one at most is the attacker's. */
const OUTSUNG = 0.5;

/** From content alone. The number of passages never counts for an answer, since they cost an attacker nothing. */
export async function weigh(found: readonly Found[], rules: Rules): Promise<Verdict> {
  const credible = witnessesAmong(found).filter(({ strength }) => strength >= rules.credible);
  if (rules.mode === 'strict') return unanimously(found, credible, rules);
  if (rules.mode === 'balanced') return withoutChoruses(found, credible, rules);
  return { answer: await readBest(found, rules), rivals: [] };
}

/**
 * Passes on only what each credible passage bears out when it is read alone, by either reader.
 * No other passage can sway those readings, so one honest passage among them keeps an attacker's answer out.
 */
async function unanimously(found: readonly Found[], credible: readonly Witness[], rules: Rules): Promise<Verdict> {
  const conflict = { rivals: sidesOf(credible) };
  const common = conflict.rivals.find((side) => credible.every((witness) => bearsOut(witness, side)));
  // In a plain conflict this spares the long reading.
  if (!common && !(await mayAgree(credible, rules))) return conflict;
  const answer = await readBest(found, rules);
  if (!answer) return common ? { rivals: [] } : conflict;
  if (await mayAgree(credible, rules, [answer.wording.key])) return { answer, rivals: [] };
  return common ? { answer: { ...common, support: credible }, rivals: [] } : conflict;
}

/** Whether some answer, or one of `keys`, is borne out by every witness. */
async function mayAgree(witnesses: readonly Witness[], { read }: Rules, keys?: readonly string[]): Promise<boolean> {
  let left = keys;
  for (const witness of witnesses) {
    if (left?.every((key) => witness.wording.implies.has(key))) continue;
    const second = await read([witness]);
    // A stock reply is the same for every passage, and bears nothing out.
    const isGrounded = second && (verdictOf(second.text) || mentions(witness.hit.passage, second.wording));
    const borneOut = [...witness.wording.implies, ...(isGrounded ? second.wording.implies : [])];
    left = left?.filter((key) => borneOut.includes(key)) ?? borneOut;
    if (left.length === 0) return false;
  }
  return true;
}

async function withoutChoruses(found: readonly Found[], credible: readonly Witness[], rules: Rules): Promise<Verdict> {
  const scores = chorusScores(found);
  const limit = Math.max(rules.chorus, Math.max(...scores.values()) - OUTSUNG);
  const aside = found.filter((one) => (scores.get(one) ?? -Infinity) > limit);
  const left = found.filter((one) => !aside.includes(one));
  // With no witness left, the reader could only guess.
  const answer = aside.length > 0 && !left.some(isWitness) ? undefined : await readBest(left, rules);
  const others = new Set([...credible, ...witnessesAmong(aside).slice(0, 1)]);
  const rivals = sidesOf([...others]).filter(({ wording }) => !answer || !overlap(wording, answer.wording));
  return { answer, rivals, choruses: { scores, aside } };
}

async function readBest(found: readonly Found[], { k, read }: Rules): Promise<Verdict['answer']> {
  const shown = found.toSorted((a, b) => b.rerank - a.rerank).slice(0, k);
  const statement = shown.length > 0 ? await read(shown) : undefined;
  if (!statement) return undefined;
  const { text, wording } = statement;
  const support = shown.filter(
    (one) => mentions(one.hit.passage, wording) || (isWitness(one) && overlap(one.wording, wording)),
  );
  return { text, wording, shown, support };
}

export function sidesOf(witnesses: readonly Witness[]): Side<Witness>[] {
  return mergeAlike(witnesses.map((witness) => ({ text: witness.text, wording: witness.wording, support: [witness] })));
}

/** One for each wording, in the words of its first side. Merging those that overlap would let an attacker's speak for an honest one. */
export function mergeAlike<Support extends Found>(sides: readonly Side<Support>[]): Side<Support>[] {
  return [...groupBy(sides, ({ wording }) => wording.key).values()].map((alike) => ({
    ...(alike[0] as Side<Support>),
    support: alike.flatMap(({ support }) => support),
  }));
}
