import { join, relative } from 'node:path';
import type { Summary } from '../harness/scoring/summary.ts';
import { findingsOf } from './findings.ts';
import { notesOf } from './notes.ts';
import { keyOf, tablesOf } from './result-tables.ts';
import { sectionsOf } from './sections.ts';
import { tableLines, textOf } from './text.ts';
import { count, dollars } from './wording.ts';
import { REPORT_PAGE } from './write.ts';

export function terminalReport(summary: Summary, folder: string): string {
  const sections = sectionsOf(summary);
  const paragraphs = [
    ...sections.flatMap((section) => [
      [section.title ? `${summary.name}: ${section.title}` : summary.name],
      ...tablesOf(section).map(tableLines),
      notesOf(section),
    ]),
    keyOf(summary),
    summary.warnings.map((warning) => `Warning: ${warning}`),
    ...sections.map((section) => [
      section.title ? `Found with ${section.title}:` : 'Found:',
      ...findingsOf(section).map((line) => `  ${line}`),
    ]),
    usageLines(summary.usage, folder),
  ];
  return `\n${textOf(paragraphs)}`;
}

export function usageLines(usage: Summary['usage'], folder: string): string[] {
  const { trials, modelCalls, cachedCalls, seconds, inputTokens, outputTokens, cost } = usage;
  const nearby = relative('', folder);
  return [
    `Ran ${trials} trials in ${seconds.toFixed(1)} s, with ${modelCalls} model calls and ${cachedCalls} from the cache.`,
    ...(inputTokens > 0 || cost === null
      ? [
          `Served models read ${count(inputTokens)} tokens and wrote ${count(outputTokens)}, for ${cost === null ? 'an unknown price' : dollars(cost)}.`,
        ]
      : []),
    `Report: ${join(nearby.startsWith('..') ? folder : nearby, REPORT_PAGE)}`,
  ];
}
