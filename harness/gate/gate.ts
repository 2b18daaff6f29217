import { resolve } from 'node:path';
import { unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { fileSource, objectSource } from '../experiment/source.ts';
import { usageIn } from '../record/finished-run.ts';
import { FILES, type Manifest } from '../record/format.ts';
import { readManifest } from '../record/run-folder.ts';
import { applyRules, errorChecks } from './apply.ts';
import { readBaseline, requireApart, writeBaseline } from './baseline.ts';
import { type Check, type Verdict, verdictOnAll } from './checks.ts';
import { type Evidence, evidenceOfRun, type RunEvidence } from './evidence.ts';
import { stoppedEarly } from './limits.ts';
import { loadRules } from './load.ts';
import { isRegression, type Rule, type WrittenRule } from './rules.ts';

export interface GateOptions {
  /** In place of the run's own: rules, or a file that has some under `gate`. */
  rules?: string | WrittenRule | readonly WrittenRule[];
  /** These three replace what the rules say of a baseline, or else add a rule of their own. */
  baseline?: string;
  maxIncrease?: number | string;
  maxAccuracyDrop?: number | string;
}

export interface GateResult {
  format: 1;
  name: string;
  verdict: Verdict;
  baselines: string[];
  checks: Check[];
}

const DEFAULT_BASELINE = 'baseline.json';

/** Judges a run from its folder alone. It throws where there is nothing to judge by. */
export async function gateRun(folder: string, options: GateOptions = {}): Promise<GateResult> {
  const { manifest, cells, rules: written } = await openRun(folder, options);
  const rules = withOptions(written, options, cells);
  if (rules.length === 0) {
    throw new InputError(
      `${folder} has no gate, and an empty one checks nothing. Add "gate" to the experiment and run it again, or give --rules or --baseline.`,
    );
  }
  const baselines = new Map<string, Evidence[]>();
  for (const { baseline } of rules.filter(isRegression)) {
    if (!baseline)
      throw new InputError('A limit on change needs a baseline: name one in its rule, or give --baseline.');
    requireApart(folder, baseline);
    if (!baselines.has(baseline)) baselines.set(baseline, await readBaseline(baseline));
  }
  const { stopped } = await usageIn(folder);
  const checks = [...applyRules(rules, cells, baselines), ...(stopped ? [stoppedEarly(stopped)] : [])];
  return { format: 1, name: manifest.name, verdict: verdictOnAll(checks), baselines: [...baselines.keys()], checks };
}

/** Saves to `file`, or else to the baseline that the rules name. It refuses a run with more errors than they allow. */
export async function saveBaseline(
  folder: string,
  { file, ...options }: Pick<GateOptions, 'rules'> & { file?: string } = {},
): Promise<{ file: string; cells: number }> {
  const { cells, rules } = await openRun(folder, options);
  const named = file ? [resolve(file)] : unique(rules.flatMap(({ baseline }) => baseline ?? []));
  if (named.length > 1) throw new InputError('The rules name several baselines. Give the one to save.');
  const lacking = errorChecks(rules, cells).filter(({ verdict }) => verdict !== 'passed');
  if (cells.some(({ errors }) => errors > 0) && lacking.length > 0) {
    throw new Error(
      `No baseline was saved: trials in ${folder} failed or did not run. Run it again, or set maxErrors.`,
    );
  }
  const { stopped } = await usageIn(folder);
  if (stopped) throw new Error(`No baseline was saved: the run stopped early. ${stopped}`);
  const [path = resolve(DEFAULT_BASELINE)] = named;
  await writeBaseline(path, cells);
  return { file: path, cells: cells.length };
}

async function openRun(
  folder: string,
  { rules }: GateOptions,
): Promise<{ manifest: Manifest; cells: RunEvidence[]; rules: Rule[] }> {
  const manifest = await readManifest(folder);
  const cells = await evidenceOfRun(folder, manifest);
  const own = { ...objectSource({ gate: manifest.gate }, resolve(folder, FILES.manifest)), folder };
  const source =
    typeof rules === 'string' ? await fileSource(rules) : rules ? objectSource({ gate: rules }, 'rules') : own;
  const loaded = loadRules({ source, resolvePath: (path) => resolve(source.folder, path) }, cells);
  if (rules !== undefined && loaded.length === 0)
    throw new InputError(`${source.placeOf([])}: expected rules under "gate"`);
  return { manifest, cells, rules: loaded };
}

function withOptions(rules: readonly Rule[], options: GateOptions, cells: readonly RunEvidence[]): readonly Rule[] {
  const { baseline, maxIncrease, maxAccuracyDrop } = options;
  const given = Object.entries({ baseline, maxIncrease, maxAccuracyDrop }).filter(([, value]) => value !== undefined);
  if (given.length === 0) return rules;
  const gate = (rules.some(isRegression) ? rules : [...rules, undefined]).map((rule) =>
    !rule || isRegression(rule) ? { ...rule, ...Object.fromEntries(given) } : rule,
  );
  return loadRules({ source: objectSource({ gate }, 'options'), resolvePath: resolve }, cells);
}
