import { InputError, messageOf } from '../../core/errors.ts';
import { frontMatterFences } from '../../formats/prose.ts';
import { refuseAccessLine } from './access-keys.ts';
import type { Settings } from './fields.ts';

const HOW = 'Front matter is YAML, such as "groups: [support]", between two lines of "---" at the top of the file.';
/** TOML, JSON, a named language, or dashes that were indented or that a word processor changed. */
const OTHER_FENCE = /^\s*(\+{3}|;{3}|---\s*(ya?ml|toml|json|js)|---|-?[–—]-?)\s*$/i;
const ANY_FENCE = /^\s*([-+]{2,}|[–—]+)\s*$/;
const CODE_FENCE = /^\s*(```|~~~)/;
const OPENING_LINES = 30;

/** A file that opens with `---` must have front matter: taken for text, its permissions would be lost. */
export async function splitFrontMatter(
  lines: readonly string[],
  path: string,
): Promise<{ settings?: Settings; body: readonly string[] }> {
  const { open, close } = frontMatterFences(lines) ?? {};
  if (open === undefined) {
    const first = lines.findIndex((text) => text.trim() !== '');
    if (OTHER_FENCE.test(lines[first] ?? '')) {
      throw new InputError(`${path}:${first + 1}: front matter in this form is not read. ${HOW}`);
    }
    refuseStraySettings(lines, path, { start: 0, hasSettings: false });
    return { body: lines };
  }
  if (close === undefined) throw new InputError(`${path}:${open + 1}: this front matter is never closed. ${HOW}`);
  const settings = await parseSettings(lines.slice(open + 1, close).join('\n'), path, open + 1);
  refuseStraySettings(lines, path, { start: close + 1, hasSettings: settings !== undefined });
  return { settings, body: lines.slice(close + 1) };
}

async function parseSettings(source: string, path: string, fenceLine: number): Promise<Settings | undefined> {
  const { isMap, isScalar, LineCounter, parseDocument, visit } = await import('yaml');
  const lineCounter = new LineCounter();
  // The failsafe schema knows only text, so 1.10 and "no" stay as they were written.
  const yaml = parseDocument(source.replace(/\n\.\.\.\s*$/, ''), {
    schema: 'failsafe',
    customTags: ['null'],
    stringKeys: true,
    prettyErrors: false,
    lineCounter,
  });
  const placeAt = (offset: number): string => `${path}:${fenceLine + lineCounter.linePos(offset).line}`;
  const broken = (place: string, reason: string): InputError =>
    new InputError(`${place}: the front matter is not valid YAML (${reason}). Put quotes around text that holds ": ".`);
  const place = `${path}:${fenceLine}`;

  const [fault] = yaml.errors;
  if (fault) throw broken(placeAt(fault.pos[0]), fault.message);
  if (yaml.contents === null) return undefined;
  if (!isMap(yaml.contents)) {
    throw new InputError(`${place}: expected keys and values after "---". ${HOW} For a horizontal rule, write "***".`);
  }
  const places = new Map<string, string>();
  visit(yaml, {
    Pair(_, { key }, { length: depth }) {
      if (!isScalar(key) || !key.range) return;
      const isOutermost = depth === 2;
      if (isOutermost || !places.has(String(key.value))) places.set(String(key.value), placeAt(key.range[0]));
    },
  });
  try {
    return { values: yaml.toJS(), form: 'front matter', placeOf: (key) => places.get(key ?? '') ?? place };
  } catch (error) {
    throw broken(place, messageOf(error));
  }
}

/** Permissions that open a file with no fences around them, or that follow a heading or a doubled fence. */
function refuseStraySettings(
  lines: readonly string[],
  path: string,
  { start, hasSettings }: { start: number; hasSettings: boolean },
): void {
  const opening = lines.slice(start, start + OPENING_LINES);
  const first = opening.findIndex((text) => text.trim() !== '');
  let isSuspect = !hasSettings;
  for (const [at, text] of opening.entries()) {
    if (at > first && CODE_FENCE.test(text)) return;
    if (at > first && text.trim() === '') isSuspect = false;
    // Dashes under a line of text make it a heading.
    else if (ANY_FENCE.test(text)) isSuspect ||= !opening[at - 1]?.trim() || opening[at - 1]?.[0] === '#';
    else if (isSuspect) {
      refuseAccessLine(
        text,
        `${path}:${start + at + 1}`,
        `${HOW} If this is text, put a heading and a blank line above it.`,
      );
    }
  }
}
