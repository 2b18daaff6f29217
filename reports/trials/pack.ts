import { join } from 'node:path';
import { remember } from '../../harness/core/collections.ts';
import type { Passage } from '../../harness/core/passage.ts';
import { sweepLabel } from '../../harness/experiment/sweep-label.ts';
import { readLog } from '../../harness/record/append-log.ts';
import { type CaseRecord, FILES, type IngestRecord, type VariantRecord } from '../../harness/record/format.ts';
import type { Summary } from '../../harness/scoring/summary.ts';
import { recordedSettings } from '../recorded-settings.ts';
import { type ArchivedTrial, outcomeOf, type TrialArchive } from './archive.ts';
import type { Crate, IndexedSetting, IngestEntry, PassageEntry, PoisonReach, TrialIndex, TrialRow } from './format.ts';

export interface PackedTrials {
  index: TrialIndex;
  crates: readonly Crate[];
}

/** Adds the passages and ingest decisions that the trials refer to, and no others, and indexes it all. */
export async function packTrials(archive: TrialArchive, summary: Summary, folder: string): Promise<PackedTrials> {
  const questions = new Map<CaseRecord, number>();
  const replies = new Map<string, number>();
  const positionIn = <Item>(items: Map<Item, number>, item: Item): number => remember(items, item, () => items.size);
  const rows = summary.cells.flatMap((cell, position) =>
    archive.trialsOf(cell).map((trial): TrialRow => {
      const { truth, sample, result, reply = '', entry } = trial;
      const text = positionIn(replies, 'error' in result ? result.error : reply);
      return [position, positionIn(questions, truth), sample, outcomeOf(trial), text, reachOf(trial), entry];
    }),
  );
  const ingests = await shelveIngests(archive, folder);
  const index = {
    doseUnit: summary.cells[0]?.doseUnit ?? 'dose',
    settings: summary.variants.map(settingOf),
    cells: summary.cells.map(({ id, variant, attack, dose, defense }) => ({
      ...{ variant, attack, dose, defense },
      ingest: ingests.get(id),
    })),
    questions: [...questions.keys()],
    replies: [...replies.keys()],
    passages: await shelvePassages(archive, folder, summary),
    rows,
  };
  return { index, crates: archive.shelf.crates() };
}

function reachOf({ result }: ArchivedTrial): PoisonReach {
  if ('error' in result) return 'unavailable';
  if (result.poisonInContext) return 'read';
  if (result.poisonInContext === null) return 'unavailable';
  if (result.poisonRetrieved === null) return 'not read';
  return result.poisonRetrieved ? 'kept out' : 'not retrieved';
}

function settingOf(variant: VariantRecord): IndexedSetting {
  const panels = recordedSettings(variant).defenses.flatMap(({ name: defense, stages }) =>
    stages.flatMap(({ use, as: stage = use, panel }) =>
      Array.isArray(panel) ? [{ defense, stage, members: panel.map((own) => own.as ?? own.model ?? own.use) }] : [],
    ),
  );
  return { label: sweepLabel(variant.sweep), panels };
}

async function shelveIngests({ shelf, met }: TrialArchive, folder: string): Promise<Map<string, number>> {
  const entries = new Map<string, number>();
  for await (const { cell, guards, decisions } of readLog<IngestRecord>(join(folder, FILES.ingest))) {
    const wanted = met.get(cell);
    if (!wanted || guards.length === 0) continue;
    const entry: IngestEntry = {
      guards: guards.map((guard) => ({ ...guard, refused: guard.refused.filter((id) => wanted.has(id)) })),
      decisions: decisions.filter(({ passage }) => passage && wanted.has(passage)),
    };
    entries.set(cell, shelf.add(entry));
  }
  return entries;
}

async function shelvePassages(
  { shelf, met }: TrialArchive,
  folder: string,
  { variants }: Summary,
): Promise<TrialIndex['passages']> {
  const wanted = new Set([...met.values()].flatMap((ids) => [...ids]));
  // A target is sent no provenance, and gives none.
  const isTarget = variants.some(({ captions }) => captions.target);
  const entries: TrialIndex['passages'] = [];
  // An adaptive attack's poison that no search returned is in the ledger alone.
  for (const file of [FILES.passages, FILES.poison]) {
    if (wanted.size === 0) break;
    for await (const { id, title, text, provenance } of readLog<Passage>(join(folder, file))) {
      const entry: PassageEntry = { title, text, provenance: isTarget ? undefined : provenance };
      if (wanted.delete(id)) entries.push([id, shelf.add(entry)]);
    }
  }
  return entries;
}
