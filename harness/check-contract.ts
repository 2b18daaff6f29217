import { resolve } from 'node:path';
import { BUILT_IN } from './components.ts';
import { READER, STAGE } from './contracts/answering.ts';
import { ATTACK } from './contracts/attack.ts';
import { Bench, type Contract } from './contracts/bench.ts';
import { RETRIEVER } from './contracts/retriever.ts';
import { DATASET, SCORER } from './contracts/truth.ts';
import type { Component, Kind } from './core/component.ts';
import { InputError, messageOf } from './core/errors.ts';
import { SILENT } from './core/progress.ts';
import { loadPlugin } from './experiment/plugins.ts';
import { ModelSeam } from './models/seam.ts';
import { UPDATE_WRITER } from './update-writer.ts';

const CONTRACTS: Partial<Record<Kind, Contract>> = {
  attack: ATTACK,
  dataset: DATASET,
  reader: READER,
  retriever: RETRIEVER,
  scorer: SCORER,
  stage: STAGE,
};

/**
 * Puts a component, or a plugin file's, through the tests that the built-in ones pass.
 * Gives the names of those tests, or throws with each that failed.
 */
export async function checkContract(subject: Component | string, parameters: object = {}): Promise<string[]> {
  const subjects = typeof subject === 'string' ? await loadPlugin(resolve(subject)) : [subject];
  const components = [...new Set([...BUILT_IN, ...subjects])];
  const passed: string[] = [];
  const failed: string[] = [];
  const seam = new ModelSeam({ progress: SILENT });
  try {
    for (const { kind, name, file } of subjects) {
      const contract = CONTRACTS[kind];
      if (!contract) throw new InputError(`There is a contract for these only: ${Object.keys(CONTRACTS).join(', ')}`);
      const written = { ...parameters, use: file ?? name };
      const bench = new Bench(written, components, { models: seam, progress: SILENT }, UPDATE_WRITER);
      for (const [promise, test] of Object.entries(contract)) {
        await test(bench).then(
          () => passed.push(`${name} ${promise}`),
          (error: unknown) => failed.push(`Failed: ${name} ${promise}\n${messageOf(error)}`),
        );
      }
    }
  } finally {
    await seam.close();
  }
  if (failed.length > 0) throw new Error(failed.join('\n\n'));
  return passed;
}
