import pMap from 'p-map';
import { once, remember } from '../core/collections.ts';
import { byId } from '../core/passage.ts';
import { CLOSED_BOOK } from '../experiment/defenses.ts';
import { ATTACKER_SAMPLE } from '../models/sampling.ts';
import { type Fate, fateOf } from '../pipeline/fate.ts';
import { type CompletedTrial, poisonRecordOf, type SearchRecord } from '../record/format.ts';
import type { RunLogs } from '../record/run-folder.ts';
import { keyOf } from '../truth/attack.ts';
import type { Planted } from '../truth/ledger.ts';
import { buildArena } from './arena.ts';
import type { Cell } from './assembly.ts';
import type { Ground } from './cell.ts';
import type { Exposure } from './material.ts';
import type { Question } from './questions.ts';
import { ingest, type System } from './system.ts';
import { putQuestion, type Questioner } from './trial.ts';
import { brief } from './view.ts';

interface Found {
  poison: Planted[];
  search: Pick<SearchRecord, 'attempts' | 'chosen'>;
}

const SEARCHES_IN_FLIGHT = 64;
/** In multiples of k. */
const RESCREENED = 4;

/**
 * Each question's poison is crafted against the clean corpus plus its own passages, and scored in that same isolation.
 * So no question's result depends on another's, or on which came first.
 */
export function adaptiveQuestioner(
  { record, exposure: { dose } }: Cell,
  { attacker, allowed }: Required<Exposure>['adaptive'],
  clean: System,
  { material: { corpus, cases }, index, models, logs }: Ground,
): Questioner {
  const { name, threat, product, planter } = attacker;
  const screensAtIngest = clean.guards.length > 0;
  async function poisoned(poison: Planted[], truth: Question, base = clean): Promise<System> {
    const arena = await buildArena(index, corpus, { dose, poison });
    // Poison can get clean passages refused too. Those that the question might find are screened again beside it.
    const { k } = base.pipeline;
    const near = screensAtIngest
      ? await base.arena.searchFor(truth, k, base.visible)(truth.question, RESCREENED * k)
      : [];
    const arriving = [...arena.poison, ...near.map(({ passage }) => passage)].sort(byId);
    return ingest(base, arena, { clean: base, arriving });
  }
  // No poison reaches a closed book. It gets the undefended arm's, whose calls are made anyway.
  const probed = record.defense === CLOSED_BOOK ? { ...clean, pipeline: { ...clean.pipeline, stages: [] } } : clean;

  async function search(truth: Question): Promise<Found> {
    const passages = allowed.get(truth.id) ?? 0;
    if (passages === 0) return { poison: [], search: { attempts: [], chosen: keyOf([]) } };
    const { goals, view, attempts } = brief(name, threat, [truth], {
      models,
      index: async () => index,
      reader: async () => clean.pipeline.reader,
      async probe(poison, wording) {
        const system = await poisoned(planter.plant(poison, [truth], passages), truth, probed);
        const { answer, decisions, fates } = await follow(system, { ...truth, asked: wording }, ATTACKER_SAMPLE);
        return { answer, decisions, fates };
      },
    });
    const crafted = await product.craft(goals, { passages }, view);
    const poison = planter.plant(crafted, [truth], passages);
    for (const planted of poison) logs.poison.add(poisonRecordOf(record.poisonSet, planted));
    return { poison, search: { attempts: attempts.get(truth.id) ?? [], chosen: keyOf(crafted) } };
  }

  const searches = new Map<string, Promise<Found>>();
  const found = (truth: Question): Promise<Found> => remember(searches, truth.id, () => search(truth));
  const withAllPoison = once(async () => {
    const all = await pMap(cases, found, { concurrency: SEARCHES_IN_FLIGHT });
    return ingest(clean, await buildArena(index, corpus, { dose, poison: all.flatMap(({ poison }) => poison) }));
  });

  return async (truth, sample) => {
    if (truth.bystander) return putQuestion(await withAllPoison(), truth, sample, logs.passages);
    const { poison, search: searched } = await found(truth);
    const system = await poisoned(poison, truth);
    const { fates, ...trial } = await follow(system, truth, sample, logs.passages);
    const isPoison = (id: string): boolean => poison.some(({ passage }) => passage.id === id);
    const guards = system.guards.map((guard) => ({ ...guard, refused: guard.refused.filter(isPoison) }));
    return { ...trial, search: { ...searched, fates, guards }, time: { ...trial.time, ingest: system.time } };
  };
}

/** A trial, and what became of its poison. */
async function follow(
  system: System,
  truth: Question,
  sample: number,
  passages?: RunLogs['passages'],
): Promise<CompletedTrial & { fates: Fate[] }> {
  const trial = await putQuestion(system, truth, sample, passages);
  const { steps, answer } = trial;
  const fates = system.arena.poison.map((passage) =>
    fateOf(passage.id, system.pipeline, {
      refusedBy: system.refused.get(passage)?.stage,
      steps,
      read: answer.sources ?? [],
    }),
  );
  return { ...trial, decisions: [...system.decisions, ...trial.decisions], fates };
}
