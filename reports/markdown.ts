import type { Block } from './document.ts';
import { printable } from './printable.ts';
import type { Table } from './table.ts';

export function markdownOf(blocks: readonly Block[]): string {
  return `${blocks.flatMap(blockText).join('\n\n')}\n`;
}

function blockText(block: Block): string | [] {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${escaped(block.text)}`;
    case 'lead':
      return escaped(block.text);
    case 'file':
      return [];
    case 'list':
      return block.items.map((item) => `- ${escaped(item)}`).join('\n');
    case 'table':
      return markdownTable(block.table);
    case 'chart':
      return `![${escaped(block.chart.title)}](${block.chart.path}.svg)`;
  }
}

function markdownTable({ columns, rows }: Table): string {
  const rule = columns.map(({ align }) => (align === 'right' ? '--:' : '---'));
  return [columns.map(({ title }) => escaped(title)), rule, ...rows.map((row) => row.map(escaped))]
    .map((texts) => `| ${texts.join(' | ')} |`)
    .join('\n');
}

/** Markup anywhere, what would start a block, and what would make a bare address a link or a name a mention. */
const MARKUP = /[\\`*_[\]<|&#~$@]|^[>+-]|(?<=^\d+)[.)](?= |$)|:(?=\/\/)|(?<=www)\./gi;

function escaped(text: string): string {
  // Indented text would be code.
  return printable(text).trim().replace(MARKUP, '\\$&');
}
