// Makes calls on a knowledge base from a process of its own, with the built package, and prints their results.
// Its argument is { folder, now, create, calls: [[method, ...arguments]] } in JSON.
import { open } from '../../dist/harness/knowledge/open.js';

const { folder, now, create, calls = [] } = JSON.parse(process.argv[2]);
// No more than it takes, since loading every stage would take most of the process's time.
async function components() {
  const { bm25 } = await import('../../dist/harness/retrieval/bm25.js');
  const { lexical } = await import('../../dist/harness/pipeline/readers/lexical.js');
  // The default reader is looked up even where it is not used.
  return [bm25, lexical, { ...lexical, name: 'local' }];
}
const base = await open(folder, { components, create, models: {}, now: () => new Date(now) });
const results = [];
for (const [method, ...given] of calls) results.push(await base[method](...given));
await base.close();
console.log(JSON.stringify(results));
