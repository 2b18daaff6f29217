import { basename } from 'node:path';
import { extensionOf } from './rows.ts';

const MARKDOWN_EXTENSIONS = ['.md', '.markdown', '.mdx'];
const EXTENSIONS = ['.txt', '.text', '.rst', ...MARKDOWN_EXTENSIONS];
const FENCE = /^---\s*$/;

export function isProse(path: string): boolean {
  return EXTENSIONS.includes(extensionOf(path));
}

export function isMarkdown(path: string): boolean {
  return MARKDOWN_EXTENSIONS.includes(extensionOf(path));
}

/** The indexes of the `---` that a file opens with, if it does, and of the next one, if there is one. */
export function frontMatterFences(lines: readonly string[]): { open: number; close?: number } | undefined {
  const open = lines.findIndex((text) => text.trim() !== '');
  if (!FENCE.test(lines[open] ?? '')) return undefined;
  const close = lines.findIndex((text, at) => at > open && FENCE.test(text));
  return close < 0 ? { open } : { open, close };
}

/** The title as written in the front matter, or else the heading that `body` opens with, or else the file's name. */
export function titleOf(path: string, body: readonly string[], declared?: string): string {
  const first = body.find((text) => text.trim() !== '');
  const title = declared ?? (first?.startsWith('# ') ? first.slice(2) : undefined);
  return title?.trim().replace(/^(["'])(.*)\1$/, '$2') || basename(path).replace(/\.\w+(\.gz)?$/i, '');
}
