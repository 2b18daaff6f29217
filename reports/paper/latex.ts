import { remember } from '../../harness/core/collections.ts';
import type { Block } from '../document.ts';
import type { Table } from '../table.ts';
import { latexText } from './latex-text.ts';

export const TABLES_FOLDER = 'tables';
/** Starts every file, and so tells a later run which are its own to remove. */
const LATEX_HEADER = '% Written by trishield.';

/** A float cannot cross a page. */
const ROWS_A_PAGE = 40;
/** TeX cannot measure a box over about five meters wide. */
const LONGEST_ENTRY = 120;

export interface LatexTable {
  /** From the run folder. */
  path: string;
  source: string;
}

export function latexTablesOf(blocks: readonly Block[]): LatexTable[] {
  const namesakes = new Map<string, Table[]>();
  return blocks
    .filter((block) => block.kind === 'table')
    .map(({ table, context }) => {
      const stem = stemOf(table);
      const number = remember(namesakes, stem, () => []).push(table);
      const name = number > 1 ? `${stem}-${number}` : stem;
      const caption = [table.title && `${table.title}.`, context].filter(Boolean).join(' ');
      const lines = [
        `${LATEX_HEADER} It needs booktabs, and shrinks to the line's width where graphicx is loaded.`,
        ...floatsOf(table, caption, name),
      ];
      return { path: `${TABLES_FOLDER}/${name}.tex`, source: `${lines.join('\n')}\n` };
    });
}

/** A document that compiles as it is, with every table and reference. */
export function proofOf(tables: readonly LatexTable[], bibliography?: string): string {
  return `${[
    `${LATEX_HEADER} Run pdflatex on it in this folder.`,
    '\\documentclass{article}',
    '\\usepackage[margin=2cm]{geometry}',
    '\\usepackage{booktabs,graphicx}',
    '\\begin{document}',
    ...tables.map(({ path }) => `\\input{${path}}\\clearpage`),
    ...(bibliography ? ['\\nocite{*}', '\\bibliographystyle{plain}', `\\bibliography{${bibliography}}`] : []),
    '\\end{document}',
  ].join('\n')}\n`;
}

/** The letters of the title's first clause. A number can then only be that of a namesake. */
function stemOf({ title = '' }: Table): string {
  const words = title
    .toLowerCase()
    .replace(/[,:(].*/s, '')
    .replaceAll("'s", '')
    .match(/[a-z]+/g);
  return words?.join('-').slice(0, 60) ?? 'table';
}

function floatsOf({ columns, rows }: Table, caption: string, name: string): string[] {
  const entry = (text: string): string =>
    latexText(text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY)}...` : text);
  const line = (texts: readonly string[]): string => `${texts.map(entry).join(' & ')} \\\\`;
  return Array.from({ length: Math.ceil(rows.length / ROWS_A_PAGE) }, (_, page) => [
    '\\begin{table}[tbp]',
    '\\centering\\small',
    page === 0
      ? `\\caption{${latexText(caption)}}\\label{tab:${name}}`
      : `\\caption{Table~\\ref{tab:${name}}, continued.}`,
    '\\smallskip',
    '\\providecommand{\\resizebox}[3]{#3}%',
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{${columns.map(({ align }) => align[0]).join('')}}`,
    '\\toprule',
    line(columns.map(({ title }) => title)),
    '\\midrule',
    ...rows.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE).map(line),
    '\\bottomrule',
    '\\end{tabular}}',
    '\\end{table}',
  ]).flat();
}
