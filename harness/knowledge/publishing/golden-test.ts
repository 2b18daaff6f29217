import { show } from '../../core/explain.ts';
import { gives } from '../asking/evidence.ts';
import type { Golden, Probe } from '../policy.ts';
import { chunkIdOf } from '../revision.ts';
import { isFrom, touches } from '../sources.ts';
import { type Probed, suspectsIn } from './probing.ts';
import type { Tested } from './tests.ts';

export function testGolden(
  golden: readonly Golden[],
  probed: readonly Probed[],
  isNew: (revision: number) => boolean,
): Tested {
  if (golden.length === 0) return { summary: 'the policy has no golden questions' };
  const judged = golden.map((expected, at) => ({
    expected,
    found: probed[at] as Probed,
    faults: faultsOf(expected, probed[at] as Probed),
  }));
  const failing = judged.filter(({ faults }) => faults.length > 0);
  return {
    summary: `golden questions that pass: ${golden.length - failing.length} of ${golden.length}`,
    failures: failing.map(
      ({ expected: { tenant, question }, faults }) => `${tenant}: ${show(question)}: ${faults.join('; ')}`,
    ),
    suspects: suspectsIn(
      failing.map(({ found }) => found),
      isNew,
    ),
  };
}

export function isGoldenAnswer(
  { question, answer = [] }: Probe & Partial<Golden>,
  { outcome, reply }: Probed,
): boolean {
  return outcome === 'answered' && answer.some((wording) => gives(reply, wording, question));
}

function faultsOf(expected: Golden, found: Probed): string[] {
  const [{ answer, allowed, forbidden, minHits }, { outcome, reply, hits, context }] = [expected, found];
  const faults: string[] = [];
  if (answer && !isGoldenAnswer(expected, found))
    faults.push(`expected ${show(answer[0])}, got ${outcome === 'answered' ? show(reply) : `no answer (${outcome})`}`);
  for (const source of forbidden) {
    const found = [...hits, ...context].find(({ revision }) => touches({ source })(revision));
    if (found) faults.push(`retrieved ${chunkIdOf(found)}, from the forbidden ${source}`);
  }
  const count = hits.filter(({ revision }) => allowed.some((source) => isFrom(source)(revision))).length;
  if (allowed.length > 0 && count < minHits)
    faults.push(`${count} of the top hits are from ${allowed.join(' or ')}, and ${minHits} must be`);
  return faults;
}
