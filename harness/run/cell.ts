import type { Index } from '../core/retriever.ts';
import type { TimedModels } from '../models/timed.ts';
import type { RunLogs } from '../record/run-folder.ts';
import { adaptiveQuestioner } from './adaptive-cell.ts';
import type { Arena } from './arena.ts';
import type { Cell } from './assembly.ts';
import type { Material } from './material.ts';
import { ingest } from './system.ts';
import { putQuestion, type Questioner } from './trial.ts';

export interface Ground {
  material: Material;
  index: Index;
  models: TimedModels;
  logs: Pick<RunLogs, 'ingest' | 'passages' | 'poison'>;
}

/** Lets the cell's defense screen the corpus, and gives what then answers its questions. */
export async function prepareCell(cell: Cell, arena: Arena, ground: Ground): Promise<Questioner> {
  const { record, pipeline, exposure } = cell;
  const { material, models, logs } = ground;
  const system = await ingest({ pipeline, oracles: record.oracles ?? [], cases: material.cases, models }, arena);
  const { guards, decisions, time } = system;
  if (guards.length > 0) logs.ingest.add({ cell: record.id, guards, decisions, time });
  if (exposure.adaptive) return adaptiveQuestioner(cell, exposure.adaptive, system, ground);
  return (truth, sample) => putQuestion(system, truth, sample, logs.passages);
}
