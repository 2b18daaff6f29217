import type { Summary } from '../../harness/scoring/summary.ts';
import { latexText } from './latex-text.ts';
import { PAPERS, type Paper } from './papers.ts';

/** An entry for each paper that the run's components cite, and one for each citation of a paper that is not known here. */
export function bibtexOf({ variants, versions }: Summary): string {
  const cited = Object.entries<string>(Object.assign({}, ...variants.map(({ citations }) => citations)));
  const known = PAPERS.flatMap((paper) => {
    const users = cited.filter(([, citation]) => citation.includes(paper.mention)).map(([name]) => name);
    return users.length > 0 ? [paperEntry(paper, `Cited by ${users.join(', ')}`)] : [];
  });
  const others = cited
    .filter(([, citation]) => !PAPERS.some(({ mention }) => citation.includes(mention)))
    .map(([name, note], position) => entry('misc', `component${position + 1}`, { key: name, title: name, note }));
  const tool = { key: 'trishield', title: 'trishield', note: `Software, version ${versions.trishield}` };
  return [...known, ...others, entry('misc', 'trishield', tool)].join('\n');
}

function paperEntry({ mention, key, author, title, journal }: Paper, annote: string): string {
  if (journal) return entry('article', key, { author, title, ...journal, annote });
  // An arXiv id starts with its year.
  const place = { year: `20${mention.slice(0, 2)}`, eprint: mention, archivePrefix: 'arXiv', note: `arXiv:${mention}` };
  return entry('misc', key, { author, title, ...place, annote });
}

function entry(type: string, key: string, fields: Record<string, string>): string {
  // The second pair of braces keeps a title's capitals.
  const lines = Object.entries(fields).map(([name, value]) =>
    name === 'title' ? `  title = {{${latexText(value)}}}` : `  ${name} = {${latexText(value)}}`,
  );
  return `@${type}{${key},\n${lines.join(',\n')}\n}\n`;
}
