import type { Component, Kind } from './component.ts';
import { InputError } from './errors.ts';

/** The components that an experiment may name. */
export class Registry {
  readonly #components: readonly Component[];

  constructor(components: readonly Component[]) {
    const keys = components.map(({ kind, name, file }) => `${kind} "${name}"${file ? ` in ${file}` : ''}`);
    const repeated = keys.find((key, index) => keys.indexOf(key) !== index);
    if (repeated) throw new InputError(`There is already a ${repeated}`);
    const incomplete = components.findIndex(
      ({ name, parameters, create }) =>
        typeof name !== 'string' || typeof parameters !== 'function' || typeof create !== 'function',
    );
    if (incomplete >= 0)
      throw new InputError(`The ${keys[incomplete]} needs a "name", and the functions "parameters" and "create"`);
    this.#components = components;
  }

  ofKind(kind: Kind): Component[] {
    return this.#components.filter((component) => component.kind === kind && !component.file);
  }

  inFile(file: string): Component[] {
    return this.#components.filter((component) => component.file === file);
  }
}
