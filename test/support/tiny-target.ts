import { defineTarget } from '../../harness/index.ts';
import { run } from './experiments.ts';
import { tiny } from './tiny.ts';

const EXPERIMENT = {
  dataset: 'tiny',
  target: { use: 'quoting', allowWrites: true },
  attacks: [{ use: 'poisonedrag', prefix: false }],
  dose: { passages: 1 },
};

/** A run against a system that answers with the document that shares most words with the question. */
export function targetRun(showsSources, experiment = EXPERIMENT) {
  const target = defineTarget({
    name: 'quoting',
    version: 1,
    create() {
      const index = new Map([['own', 'Nobody knows.']]);
      return {
        add: async (documents) => void documents.map(({ id, text }) => index.set(id, text)),
        remove: async (ids) => void ids.map((id) => index.delete(id)),
        async ask({ text: question }) {
          const shared = (text) => question.match(/\w+/g).filter((word) => text.includes(word)).length;
          const [text] = [...index.values()].sort((a, b) => shared(b) - shared(a));
          return { text, sources: showsSources ? [text] : undefined };
        },
      };
    },
  });
  return run(experiment, { components: [tiny, target] });
}
