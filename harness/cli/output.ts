import { styleText } from 'node:util';
import { jsonText } from './json.ts';

export const JSON_OPTION = { type: 'boolean', describe: 'Print the result as JSON' } as const;

export function printJson(value: unknown): void {
  console.log(jsonText(value));
}

/** Only on a terminal, and not with NO_COLOR or TERM=dumb, which `hasColors` heeds. */
export function colored(color: 'green' | 'red' | 'yellow', text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(color, text) : text;
}

/** For yargs, which makes a list of an option that is given twice. */
export function eachOnce(...names: string[]): (given: Record<string, unknown>) => string | true {
  return (given) => {
    const repeated = names.find((name) => Array.isArray(given[name]));
    return repeated ? `Give --${repeated} once.` : true;
  };
}
