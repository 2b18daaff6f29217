import { Columns, type Names } from './columns.ts';
import type { Header } from './table.ts';

/** `contents` is a text that may start with its title. */
export const DOCUMENT_NAMES: Names<'id' | 'title' | 'text' | 'contents'> = {
  id: ['id', 'docid', 'documentid', 'passageid', 'pid'],
  title: ['title'],
  text: ['text', 'passage', 'passagetext', 'content', 'pagecontent', 'body', 'document', 'context'],
  contents: ['contents'],
};

const columns = new Columns(DOCUMENT_NAMES);

export const DOCUMENT_HEADER: Header = {
  matches: (names) => columns.has(names, 'text') || columns.has(names, 'contents'),
  expected: '"text"',
};

/** FlashRAG puts the title in quotes on a line of its own, and Pyserini puts it before a tab. */
const PACKED_TITLE = /^(?:"([^\n]*)"\r?\n|([^\t\n]{0,300})\t)/;

export function unpackContents(contents: string, title: string | undefined): { title?: string; text: string } {
  const packed = title === undefined ? PACKED_TITLE.exec(contents) : null;
  return { title: packed ? packed[1] || packed[2] : title, text: contents.slice(packed?.[0].length) };
}
