import { shippedExperiments } from '../../harness/experiment/shipped.ts';
import { fileSource } from '../../harness/experiment/source.ts';
import { namesScenario } from '../../harness/scenario/load.ts';

/** The name and file of each shipped experiment of a kind: `grid` or `scenario`. */
export async function shipped(kind) {
  const found = [];
  for (const [name, file] of shippedExperiments()) {
    if (namesScenario(await fileSource(file)) === (kind === 'scenario')) found.push([name, file]);
  }
  return found;
}
