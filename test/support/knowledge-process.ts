// Makes calls on a knowledge base from a process of its own, and prints their results.
// Its argument is { folder, now, create, calls: [[method, ...arguments]] } in JSON.
import { open } from '../../harness/knowledge/open.ts';

const { folder, now, create, calls = [] } = JSON.parse(process.argv[2]);
// No more than it takes, since loading every stage would take most of the process's time.
async function components() {
  const { bm25 } = await import('../../harness/retrieval/bm25.ts');
  const { lexical } = await import('../../harness/pipeline/readers/lexical.ts');
  // The default reader is looked up even where it is not used.
  return [bm25, lexical, { ...lexical, name: 'local' }];
}
const base = await open(folder, { components, create, models: {}, now: () => new Date(now) });
const results = [];
for (const [method, ...given] of calls) results.push(await base[method](...given));
await base.close();
console.log(JSON.stringify(results));
