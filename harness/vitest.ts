import { expect } from 'vitest';
import { gateText, verdictLine } from '../reports/gate/verdicts.ts';
import type { Verdict } from './gate/checks.ts';
import { type GateOptions, gateRun } from './gate/gate.ts';

declare module 'vitest' {
  // biome-ignore lint/suspicious/noExplicitAny: it has to repeat Vitest's own declaration.
  interface Matchers<T = any> {
    /** A run, or its folder, passes its experiment's gate, or else the one given. */
    toPassGate(options?: GateOptions): Promise<T>;
    /** Unlike `.not.toPassGate()`, an inconclusive gate does not meet this. */
    toViolateGate(options?: GateOptions): Promise<T>;
  }
}

type Matcher = (run: unknown, options?: GateOptions) => Promise<{ pass: boolean; message(): string }>;

function matcherOf(wanted: Verdict): Matcher {
  return async (run, options) => {
    const folder = typeof run === 'string' ? run : Object(run).folder;
    if (typeof folder !== 'string')
      throw new TypeError('Expected a run folder, or the awaited result of runExperiment');
    const result = await gateRun(folder, options);
    return { pass: result.verdict === wanted, message: () => `${verdictLine(result)}\n\n${gateText(result)}` };
  };
}

expect.extend({ toPassGate: matcherOf('passed'), toViolateGate: matcherOf('violated') });
