import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE } from '../../harness/core/package.ts';
import type { Block } from '../document.ts';
import { linkTo } from '../trials/filter.ts';
import type { PackedTrials } from '../trials/pack.ts';
import { count } from '../wording.ts';
import { blockMarkup, sectionId, text } from './markup.ts';

/** Where the build bundles `browser/`. */
const BUNDLE = join(PACKAGE.folder, 'dist/reports/page/browser');

/** One file that opens offline, given out in pieces. The report needs no script; the list of trials does. */
export async function* pageOf(title: string, blocks: readonly Block[], trials?: PackedTrials): AsyncGenerator<string> {
  const style = await readFile(join(BUNDLE, 'style.css'), 'utf8');
  const script = await readFile(join(BUNDLE, 'main.js'), 'utf8');
  const policy = `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(script)}; base-uri 'none'; form-action 'none'`;
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(title)}</title>
<style>${style}</style>
</head>
<body>
${navigation(blocks, trials?.index.rows.length)}
<main>
${blocks.map(blockMarkup).join('\n')}
</main>
`;
  if (trials) {
    // With no "<" in it, nothing can end the element early.
    const index = JSON.stringify(trials.index).replaceAll('<', '\\u003c');
    yield `<script type="application/json" id="trial-index">${index}</script>\n`;
    for (const { first, packed } of trials.crates)
      yield `<script type="application/gzip" data-first="${first}">${packed}</script>\n`;
    yield `<script type="module">${script}</script>\n`;
  }
  yield '</body>\n</html>\n';
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

function navigation(blocks: readonly Block[], trials?: number): string {
  const links = blocks.flatMap((block, position) => {
    if (block.kind !== 'heading' || block.level !== 2) return [];
    const next = blocks[position + 1];
    const badge = next?.kind === 'list' && next.isWarning ? ` <b class="badge">${next.items.length}</b>` : '';
    return `<a href="#${sectionId(position)}">${text(block.text)}${badge}</a>`;
  });
  const all = trials
    ? `<a class="button" href="${linkTo({})}">Browse ${count(trials)} trials</a><small>or open a cell of a table</small>`
    : '';
  return `<nav aria-label="Contents">${all}${links.join('')}</nav>`;
}
