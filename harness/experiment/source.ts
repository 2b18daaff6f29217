export type KeyPath = readonly PropertyKey[];

/** An experiment as it was written, before any checking. */
export interface ExperimentSource {
  content: unknown;
  /** What relative paths start from. */
  folder: string;
  defaultName: string;
  /** Where the key is, or else the nearest key above it. */
  placeOf(path: KeyPath): string;
}

/** The parser is some seventy modules, which a knowledge base can answer without. */
export async function fileSource(file: string): Promise<ExperimentSource> {
  return (await import('./yaml-source.ts')).yamlSource(file);
}

export function objectSource(content: object, place = 'experiment'): ExperimentSource {
  return { content, folder: process.cwd(), defaultName: 'experiment', placeOf: () => place };
}
