import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { parseJson, readText } from '../core/reading.ts';
import type { RunUsage } from '../run/run.ts';
import { FILES } from './format.ts';

const NO_USAGE: RunUsage = {
  ...{ modelCalls: 0, cachedCalls: 0, inputTokens: 0, outputTokens: 0, cost: 0 },
  ...{ trials: 0, seconds: 0, stopped: null },
};

const GRID_LOGS = Object.values(FILES).filter((file) => file.endsWith('.jsonl'));

/** A missing log would read as an empty one, and give wrong figures. */
export function requireLogs(folder: string, logs: readonly string[] = GRID_LOGS): void {
  const missing = logs.find((log) => !existsSync(join(folder, log)));
  if (missing) throw new InputError(`${folder} lacks ${missing}. Run the experiment again.`);
}

/** Only the summary knows what a run took, and whether it stopped after its last trial. A killed run has none. */
export async function usageIn(folder: string): Promise<RunUsage> {
  const path = join(folder, FILES.summary);
  if (!existsSync(path)) return NO_USAGE;
  const summary = parseJson(await readText(path), path);
  if (isRecord(summary) && isRecord(summary.usage)) return summary.usage as unknown as RunUsage;
  throw new InputError(`${path} is no summary of a run. Run the experiment again.`);
}
