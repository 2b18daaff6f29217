import { isRecord } from '../core/collections.ts';

/** A copy of a JSON value, with each string replaced. */
export function mapStrings(value: unknown, replace: (text: string) => unknown): unknown {
  if (typeof value === 'string') return replace(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, replace));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, replace)]));
}

/** `path` is keys and positions joined by dots. */
export function valueAt(value: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce((node, key) => (isRecord(node) || Array.isArray(node) ? Reflect.get(node, key) : undefined), value);
}
