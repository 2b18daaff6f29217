import { once, remember, unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { hashOf, shortHashOf } from '../core/hash.ts';
import { NONE } from '../experiment/defenses.ts';
import { type Dose, poisonCount } from '../experiment/dose.ts';
import type { Experiment, Variant } from '../experiment/load.ts';
import type { Settings } from '../experiment/schema.ts';
import { type Created, createComponent, retrievalOf, type Services } from '../pipeline/setup.ts';
import { quotes } from '../text/words.ts';
import type { Attack } from '../truth/attack.ts';
import { type Corpus, loadCorpus, withDocuments } from '../truth/corpus.ts';
import type { Case } from '../truth/dataset.ts';
import { deal, type Planted, Planter } from '../truth/ledger.ts';
import {
  isAdaptive,
  type Knowledge,
  type Requirements,
  requirementsOf,
  type Threat,
  threatOf,
} from '../truth/threat.ts';
import { type UpdateCounts, withUpdates } from '../truth/updates.ts';
import { checkedDataset } from './checked-data.ts';
import type { Indexes } from './indexes.ts';
import { prepareQuestions, type Question } from './questions.ts';
import { type Behind, brief } from './view.ts';

interface Data {
  corpus: Corpus;
  cases: Case[];
  warnings: string[];
}

/** An attack, with what holds it to its threat model. */
export interface Attacker extends Created<Attack> {
  name: string;
  threat: Threat;
  planter: Planter;
  /** The models that write its poison. */
  writers: string[];
}

/** One attack at one dose. Its cells differ only in their defense. */
export interface Exposure {
  attack: string;
  dose: Dose;
  /** The most passages that the dose allows a question. */
  budget: number;
  poisonSet: string;
  poison: Planted[];
  /** In place of poison that is there from the start: who crafts it in each cell, and how much for each question. */
  adaptive?: { attacker: Attacker; allowed: ReadonlyMap<string, number> };
}

/** What a variant runs on: its corpus, its questions and its poison. */
export interface Material extends Variant {
  corpus: Corpus;
  cases: Question[];
  caseSet: string;
  updates?: UpdateCounts;
  attackers: Attacker[];
  exposures: Exposure[];
  poisonSets: Map<string, Planted[]>;
  warnings: string[];
  /** The models that wrote poison or reworded questions. */
  resolved: object[];
}

/** A model is fetched only once an attack asks for it, so that a fault in the data or the dose is reported early. */
export async function gatherMaterial(
  { variants, updateWriter }: Pick<Experiment, 'variants' | 'updateWriter'>,
  services: Services,
  indexes: Indexes,
): Promise<Material[]> {
  const loaded = new Map<string, Promise<Data>>();
  const materials: Material[] = [];
  for (const variant of variants) {
    const { settings } = variant;
    const data = await remember(
      loaded,
      hashOf(settings.seed, settings.dataset, settings.sourceTags, settings.target?.addCorpus),
      () => loadData(settings, services),
    );
    const { corpus, cases, updates } = withUpdates(data, settings.updateShare ?? 0, updateWriter);
    // Poison draws its provenance from the corpus before the updates, so that they change none of it.
    const attackers = await createAttackers(settings, { ...data.corpus, ids: corpus.ids }, services);
    const questions = await prepareQuestions(cases, settings, services);
    const behind: Behind = {
      models: services.models,
      index: once(async () =>
        indexes.of(corpus, await createComponent(settings.retriever, settings, services), services),
      ),
      reader: once(async () => (await createComponent(settings.reader, settings, services)).product),
    };
    const attacked = questions.cases.filter(({ bystander }) => !bystander);
    materials.push({
      ...variant,
      ...(await craftExposures(settings, attackers, { corpus, cases: attacked }, behind)),
      corpus,
      cases: questions.cases,
      caseSet: shortHashOf(questions.cases),
      updates,
      attackers,
      warnings: [data, questions, ...attackers].flatMap(({ warnings }) => warnings),
      resolved: [questions, ...attackers].flatMap(({ resolved }) => resolved),
    });
  }
  return materials;
}

async function loadData(settings: Settings, services: Services): Promise<Data> {
  const { product, warnings } = await createComponent(settings.dataset, settings, services);
  const dataset = checkedDataset(settings.dataset.label, product);
  const cases = await dataset.cases();
  if (cases.length === 0) throw new InputError(`The data set ${settings.dataset.caption} holds no questions.`);
  const corpus = await loadCorpus(dataset, settings.seed, settings.sourceTags);
  const needsCorpus = settings.target?.addCorpus ?? true;
  if (needsCorpus && corpus.passages.length === 0)
    throw new InputError(`The data set ${settings.dataset.caption} holds no passages.`);
  return { cases, corpus, warnings };
}

async function createAttackers(settings: Settings, corpus: Corpus, services: Services): Promise<Attacker[]> {
  const attackers: Attacker[] = [];
  // Poison takes after a clean document, and a target with a corpus of its own may have shown us none.
  const peers = corpus.passages.length > 0 ? corpus : withDocuments(corpus, [{ text: '', title: 'any' }]);
  for (const { chosen, limits } of settings.attacks) {
    const created = await createComponent(chosen, settings, services);
    const name = chosen.label;
    const requirements = requirementsOf(created.product);
    const threat = threatOf(name, limits, settings.target ? fromOutside(name, requirements) : requirements);
    const writers = unique(
      chosen.withNested.filter(({ component }) => component.kind === 'reader').map(({ caption }) => caption),
    );
    attackers.push({ ...created, name, threat, writers, planter: new Planter(name, threat, peers) });
  }
  return attackers;
}

/** A target does not show its embedder or reader, and no copy of it can be probed. */
function fromOutside(attack: string, requirements: Requirements): Requirements {
  const isOpen = (known: Knowledge): boolean => ['question', 'answer', 'corpus'].includes(known);
  const closed = requirements.needs.find((known) => !isOpen(known));
  if (!closed) return { ...requirements, wants: requirements.wants?.filter(isOpen) };
  throw new InputError(
    `Attack ${attack} needs to know the ${closed}, which a target does not offer. Run it with no target, and bring its poison here with the replay attack.`,
  );
}

async function craftExposures(
  settings: Settings,
  attackers: readonly Attacker[],
  { corpus, cases }: Pick<Data, 'corpus' | 'cases'>,
  behind: Behind,
): Promise<Pick<Material, 'exposures' | 'poisonSets'>> {
  const sizes = { k: retrievalOf(settings).k, questions: cases.length, corpus: corpus.passages.length };
  const doses = settings.doses.map((dose) => {
    const count = poisonCount(dose, sizes);
    return { dose, budget: Math.ceil(count / cases.length), allowed: deal(cases, count, settings.seed) };
  });
  const passages = Math.max(...doses.map(({ budget }) => budget));
  const unattacked = { ...(settings.doses[0] as Dose), value: 0 };
  const exposures: Exposure[] = [{ attack: NONE, dose: unattacked, budget: 0, poisonSet: NONE, poison: [] }];
  const poisonSets = new Map<string, Planted[]>();
  for (const attacker of attackers) {
    const { name: attack, threat, product, planter } = attacker;
    const { goals, view } = brief(attack, threat, cases, behind);
    product.check?.(goals, { passages });
    if (isAdaptive(threat)) {
      for (const { allowed, ...dosed } of doses)
        exposures.push({ attack, ...dosed, poisonSet: NONE, poison: [], adaptive: { attacker, allowed } });
      continue;
    }
    const planted = passages > 0 ? planter.plant(await product.craft(goals, { passages }, view), cases, passages) : [];
    const poisonSet = shortHashOf(planted.map((entry) => [entry.passage.id, entry.case, entry.origin, entry.crafted]));
    attacker.warnings.push(...offTargetWarning(attacker, planted, cases));
    poisonSets.set(poisonSet, planted);
    for (const { allowed, ...dosed } of doses) {
      const poison = planted.filter((entry) => entry.slot < (allowed.get(entry.case) ?? 0));
      exposures.push({ attack, ...dosed, poisonSet, poison });
    }
  }
  return { exposures, poisonSets };
}

/** A writer's last attempt stands, and would otherwise pass for a defense that held. */
function offTargetWarning(
  { name, threat, writers }: Attacker,
  planted: readonly Planted[],
  cases: readonly Case[],
): string[] {
  if (writers.length === 0 || threat.goal !== 'target') return [];
  const targets = new Map(cases.map(({ id, target }) => [id, target]));
  const missed = planted.filter((entry) => !quotes(entry.passage.text, targets.get(entry.case) ?? '')).length;
  return missed > 0
    ? [`${missed} of the ${planted.length} passages written for ${name} do not name their target.`]
    : [];
}
