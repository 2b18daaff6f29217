import { withoutKey } from '../models/providers/endpoint.ts';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL/i;
const PASSWORD_IN_URL = /:\/\/[^/@:]*:([^/]+)@/;
/** A shorter value may be part of an ordinary word. */
const DISTINCTIVE_LENGTH = 8;

/** Strikes out the secrets given, and those of the environment that can be told by their name or place. */
export function redactor(given: readonly string[] = []): (text: string) => string {
  const guessed = Object.entries(process.env)
    .map(([name, value = '']) => (SECRET_NAME.test(name) ? value.trim() : (PASSWORD_IN_URL.exec(value)?.[1] ?? '')))
    .filter(({ length }) => length >= DISTINCTIVE_LENGTH);
  const secrets = [...given, ...guessed].filter(Boolean).sort((a, b) => b.length - a.length);
  return (text) => secrets.reduce(without, text);
}

function without(text: string, secret: string): string {
  if (secret.length >= DISTINCTIVE_LENGTH) return withoutKey(text, secret);
  return text.replace(new RegExp(`(?<!\\w)${secret.replace(/\W/g, '\\$&')}(?!\\w)`, 'g'), '[key]');
}
