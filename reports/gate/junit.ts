import { escapeUTF8 } from 'entities';
import type { Check, Verdict } from '../../harness/gate/checks.ts';
import type { GateResult } from '../../harness/gate/gate.ts';
import { printable } from '../printable.ts';
import { cellText, flipText, measuredText, requirementText } from './wording.ts';

/** An inconclusive check is an error and not a skip, which CI would show as green. */
const ELEMENTS: Record<Verdict, string> = { passed: 'system-out', violated: 'failure', inconclusive: 'error' };

interface TestCase {
  group: string;
  name: string;
  verdict: Verdict;
  /** The first is its message. */
  lines: string[];
}

const UNFINISHED: TestCase = {
  group: 'trishield',
  name: 'the gate reaches a verdict',
  verdict: 'inconclusive',
  lines: ['The command ended before the gate had a verdict. Its output says why.'],
};

/** With no result, a report that says so. */
export function gateJunit(result?: GateResult): string {
  const cases = result?.checks.map(testCaseOf) ?? [UNFINISHED];
  const count = (wanted: Verdict): number => cases.filter(({ verdict }) => verdict === wanted).length;
  const totals = `tests="${cases.length}" failures="${count('violated')}" errors="${count('inconclusive')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="trishield" ${totals}>`,
    `  <testsuite name="${escaped(result?.name ?? 'gate')}" ${totals}>`,
    ...cases.map(testCaseXml),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}

function testCaseOf(check: Check): TestCase {
  const { cell, verdict, notes, flipped = [] } = check;
  const message = [verdict, measuredText(check), ...notes].filter(Boolean).join('; ');
  return { group: cellText(cell), name: requirementText(check), verdict, lines: [message, ...flipped.map(flipText)] };
}

function testCaseXml({ group, name, verdict, lines }: TestCase): string {
  const texts = lines.map(escaped);
  const element = ELEMENTS[verdict];
  const attributes = verdict === 'passed' ? '' : ` type="${verdict}" message="${texts[0]}"`;
  return [
    `    <testcase classname="${escaped(group)}" name="${escaped(name)}">`,
    `      <${element}${attributes}>${texts.join('\n')}</${element}>`,
    '    </testcase>',
  ].join('\n');
}

/** XML has no way at all to write most control characters, U+FFFE or U+FFFF. */
function escaped(text: string): string {
  return escapeUTF8(printable(text).replace(/\p{Noncharacter_Code_Point}/gu, ' '));
}
