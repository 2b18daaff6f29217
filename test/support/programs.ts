import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe } from 'vitest';

const pathOf = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

/** A suite that needs a program on the path, and is given its place. */
export function describeWithProgram(program, name, suite) {
  const path = pathOf(program);
  if (path) return describe(name, () => suite(path));
  if (process.env.CI) throw new Error(`${program} must be on the path in CI, where no test may skip`);
  process.stderr.write(`Skipped "${name}": it needs ${program}, which test/support/install-viewers.sh installs.\n`);
  return describe.skip(name, () => suite(program));
}
