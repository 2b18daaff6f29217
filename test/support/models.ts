import { join } from 'node:path';
import { SILENT } from '../../harness/core/progress.ts';
import { downloadsFolder } from '../../harness/models/folders.ts';
import { gatherCheckpoint } from '../../harness/models/local/checkpoint.ts';
import { Engine } from '../../harness/models/local/engine.ts';
import { hubSource } from '../../harness/models/local/hub-source.ts';
import { Runtime } from '../../harness/models/local/runtime.ts';

export const EMBEDDER = 'sentence-transformers/all-MiniLM-L6-v2';
export const RERANKER = 'cross-encoder/ms-marco-MiniLM-L6-v2';
export const NLI = 'cross-encoder/nli-MiniLM2-L6-H768';
export const WORD_PIECE_READER = 'distilbert/distilbert-base-cased-distilled-squad';
export const BYTE_LEVEL_READER = 'deepset/roberta-base-squad2';
export const T5 = 'google/flan-t5-small';
export const CHAT = 'HuggingFaceTB/SmolLM2-135M-Instruct';

export async function checkpointOf(name, precision = 'int8') {
  const source = await hubSource(name, 'main', SILENT);
  return gatherCheckpoint(name, source, precision, ['embed', 'rerank', 'extract', 'generate', 'contradiction']);
}

export function loadRuntime(settings = {}) {
  return Runtime.load({
    package: 'onnxruntime-node',
    threads: 1,
    graphs: join(downloadsFolder(), 'graphs'),
    ...settings,
  });
}

/** A model in this thread, with no cache before it. */
export async function runnerOf(name, { precision = 'int8', ...settings } = {}) {
  return new Engine(await checkpointOf(name, precision), await loadRuntime(settings)).runner();
}
