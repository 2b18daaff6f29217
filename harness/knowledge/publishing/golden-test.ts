import { show } from '../../core/explain.ts';
import { gives } from '../asking/evidence.ts';
import type { Golden } from '../policy.ts';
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
    summary: `${golden.length - failing.length} of ${golden.length} questions pass`,
    failures: failing.map(
      ({ expected: { tenant, question }, faults }) => `${tenant}: ${show(question)}: ${faults.join('; ')}`,
    ),
    suspects: suspectsIn(
      failing.map(({ found }) => found),
      isNew,
    ),
  };
}

function faultsOf(
  { question, answer, allowed, forbidden, minHits }: Golden,
  { outcome, reply, hits, context }: Probed,
): string[] {
  const faults: string[] = [];
  const isRight = outcome === 'answered' && answer?.some((wording) => gives(reply, wording, question));
  if (answer && !isRight)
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
