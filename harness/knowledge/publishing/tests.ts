import { InputError } from '../../core/errors.ts';
import type { Engine } from '../engine.ts';
import type { TestKind, TestResult } from '../manifest.ts';
import type { Snapshot } from '../snapshot.ts';
import { holds } from '../storage/ranges.ts';
import type { Write } from '../storage/store.ts';
import type { Candidate } from './candidate.ts';
import { testComparison } from './comparison-test.ts';
import { testGolden } from './golden-test.ts';
import { testManifest } from './manifest-test.ts';
import { testNegative } from './negative-test.ts';
import { type Probed, probe } from './probing.ts';

/** With no `failures`, the test had nothing to go on and did not run. */
export type Tested = Pick<TestResult, 'summary'> & Partial<Pick<TestResult, 'failures' | 'suspects' | 'measures'>>;

interface Trial {
  engine: Engine;
  write: Write;
  at: string;
  waive: readonly TestKind[];
}

const MOST_FAILURES = 100;

/** The four kinds of re-index test. */
export async function testCandidate(
  candidate: Candidate,
  snapshot: Snapshot,
  { engine, write, at, waive }: Trial,
): Promise<TestResult[]> {
  const { golden, tests } = snapshot.policy;
  const run = async (kind: TestKind, test: () => Tested | Promise<Tested>): Promise<TestResult> => {
    const mode = kind === 'manifest' ? 'gate' : tests[kind];
    const { failures, ...rest }: Tested = mode === 'off' ? { summary: 'the policy switches it off' } : await test();
    const failed = mode === 'warn' ? 'warned' : waive.includes(kind) ? 'waived' : 'failed';
    const outcome = failures ? (failures.length > 0 ? failed : 'passed') : 'skipped';
    return { kind, outcome, ...rest, failures: failures?.slice(0, MOST_FAILURES) ?? [] };
  };
  const manifest = await run('manifest', () => testManifest(candidate, snapshot));
  if (manifest.outcome === 'failed') return [manifest];

  const active = await snapshot.active();
  const isNew = (revision: number): boolean => holds(snapshot.state.queued, revision);
  const compares = tests.comparison !== 'off' && active !== undefined;
  const probes = compares ? [...golden, ...tests.questions] : tests.golden === 'off' ? [] : golden;
  const after = await probe(probes, candidate, snapshot, engine);
  const compare = async (): Promise<Tested> => {
    if (!active || probes.length === 0)
      return { summary: active ? 'the policy has no questions' : 'there is no earlier generation' };
    const unusable = await engine.retrieverOf(active.retrieval).then(
      () => undefined,
      (error) => error,
    );
    if (unusable instanceof InputError)
      return { summary: 'the active generation cannot be asked', failures: [unusable.message] };
    const before = await probe(probes, active, snapshot, engine);
    return testComparison(
      probes.map((one, place) => ({ probe: one, before: before[place] as Probed, after: after[place] as Probed })),
      tests,
      isNew,
    );
  };
  return [
    manifest,
    await run('golden', () => testGolden(golden, after, isNew)),
    await run('negative', () => testNegative(candidate, snapshot, engine, write, at)),
    await run('comparison', compare),
  ];
}
