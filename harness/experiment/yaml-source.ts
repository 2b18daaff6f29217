import { basename, dirname, extname, resolve } from 'node:path';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { InputError, messageOf } from '../core/errors.ts';
import { readText } from '../core/reading.ts';
import type { ExperimentSource, KeyPath } from './source.ts';

export async function yamlSource(file: string): Promise<ExperimentSource> {
  const lineCounter = new LineCounter();
  const document = parseDocument(withPlainSpacing(await readText(file)), {
    lineCounter,
    merge: true,
    prettyErrors: false,
  });
  const placeAt = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  // Later errors mostly follow from the first.
  const [error] = document.errors;
  if (error) throw new InputError(`${placeAt(error.pos[0])}: not valid YAML: ${error.message}`);
  try {
    return {
      content: document.toJS(),
      folder: dirname(resolve(file)),
      defaultName: basename(file, extname(file)),
      placeOf: (path) => placeAt(offsetOf(path, document)),
    };
  } catch (cause) {
    throw new InputError(`${file}: not valid YAML: ${messageOf(cause)}`);
  }
}

/** Text pasted from a web page is laid out with no-break spaces, and some editors end lines with a lone CR. YAML takes neither. */
function withPlainSpacing(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0-]+|[:,{[]\u00a0+|\u00a0+(?=[:}\]#]|$)/gm, (layout) => layout.replaceAll('\u00a0', ' '));
}

function offsetOf(path: KeyPath, document: Document): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key) : null;
    // A single value may stand for a list of one.
    const item = isSeq(node) ? node.items[Number(key)] : key === 0 ? node : null;
    const marker = pair?.key ?? item;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}
