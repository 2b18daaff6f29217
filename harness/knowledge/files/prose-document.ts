import { streamText } from '../../core/reading.ts';
import { isMarkdown, titleOf } from '../../formats/prose.ts';
import type { SourceDocument } from '../document.ts';
import { fieldsOf } from './fields.ts';
import { splitFrontMatter } from './front-matter.ts';
import type { SourceFile } from './source-files.ts';

/** A whole text or Markdown file, or only its size if it is too large. */
export async function readProseDocument(
  { path, id, type }: SourceFile,
  size: number,
  maxBytes: number,
): Promise<SourceDocument> {
  if (size > maxBytes) return { id, type, bytes: size, text: '' };
  let whole = '';
  let bytes = 0;
  for await (const piece of streamText(path)) {
    // The size on disk does not tell what a .gz unpacks to.
    bytes += Buffer.byteLength(piece);
    if (bytes > maxBytes) return { id, type, bytes, text: '' };
    whole += piece;
  }
  const { settings, body } = await splitFrontMatter(whole.split(/\r\n?|\n/), path);
  return {
    id,
    title: titleOf(path, body),
    ...(settings && fieldsOf(settings)),
    text: body.join('\n'),
    type,
    parser: isMarkdown(path) ? 'markdown 1' : 'text 1',
  };
}
