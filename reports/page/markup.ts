import { escapeUTF8 } from 'entities/escape';
import type { Block } from '../document.ts';
import { printable } from '../printable.ts';
import type { Mark, Table } from '../table.ts';
import { linkTo } from '../trials/filter.ts';

/** The style sheet has a class for each step from 0 up to this. */
const HOTTEST = 5;

/** For an element's content or a quoted attribute. */
export function text(plain: string): string {
  return escapeUTF8(printable(plain));
}

export function sectionId(position: number): string {
  return `part-${position}`;
}

export function blockMarkup(block: Block, position: number): string {
  switch (block.kind) {
    case 'heading':
      return `<h${block.level} id="${sectionId(position)}">${text(block.text)}</h${block.level}>`;
    case 'lead':
      return `<p class="lead">${text(block.text)}</p>`;
    case 'list':
      return `<ul${block.isWarning ? ' class="warnings"' : ''}>${block.items.map((item) => `<li>${text(item)}</li>`).join('')}</ul>`;
    case 'table':
      return figure('table', block.table.title ?? 'Table', tableMarkup(block.table));
    case 'chart':
      // Vega has escaped the text in it. It is inline so that the style sheet can darken it.
      return block.repeatsTable ? '' : figure('chart', block.chart.title, block.chart.svg);
    case 'file':
      return `<details><summary>${text(block.title)}</summary><pre>${escapeUTF8(block.text)}</pre></details>`;
  }
}

/** It takes the focus, so that a keyboard can scroll it. */
function figure(kind: string, label: string, content: string): string {
  return `<figure class="${kind}" tabindex="0" aria-label="${text(label)}">${content}</figure>`;
}

function tableMarkup({ columns, rows, marks }: Table): string {
  const head = columns.map(({ title, align }) => `<th scope="col" class="${align}">${text(title)}</th>`);
  const body = rows.map((texts, row) => {
    const entries = texts.map((own, column) => entryMarkup(own, columns[column]?.align, marks?.[row]?.[column]));
    return `<tr>${entries.join('')}</tr>`;
  });
  return `<table><thead><tr>${head.join('')}</tr></thead><tbody>\n${body.join('\n')}\n</tbody></table>`;
}

function entryMarkup(plain: string, align = 'left', { trials, heat, bar, note }: Mark = {}): string {
  const content = text(plain) + (note ? `<small>${text(note)}</small>` : '');
  const shown = trials && plain ? `<a href="${text(linkTo(trials))}">${content}</a>` : content;
  const drawn = bar
    ? `<svg class="bar ${bar.of}" aria-hidden="true"><rect height="100%" width="${(bar.share * 100).toFixed(1)}%"/></svg>`
    : '';
  const tile = heat === undefined ? '' : ` heat heat-${heat === null ? 'unknown' : Math.round(heat * HOTTEST)}`;
  return `<td class="${align}${tile}">${shown}${drawn}</td>`;
}
