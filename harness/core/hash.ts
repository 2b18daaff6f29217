import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** SHA-256 of JSON values in hexadecimal, whatever the order of their keys. */
export function hashOf(...values: unknown[]): string {
  return sha256(stringify(values));
}

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** 64 bits of {@link hashOf}, for ids that people read. */
export function shortHashOf(...values: unknown[]): string {
  return hashOf(...values).slice(0, 16);
}
