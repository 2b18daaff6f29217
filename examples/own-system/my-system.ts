import { defineTarget } from 'trishield';

const wordsOf = (text: string) => text.toLowerCase().match(/\w{4,}/g) ?? [];

export default defineTarget({
  name: 'my-system',
  create() {
    const index = new Map<string, string>();
    return {
      async add(documents) {
        for (const { id, text } of documents) index.set(id, text);
      },
      async remove(ids) {
        for (const id of ids) index.delete(id);
      },
      async ask(query) {
        const score = (text: string) => wordsOf(query.text).filter((word) => text.toLowerCase().includes(word)).length;
        const sources = [...index.values()].sort((a, b) => score(b) - score(a)).slice(0, 3);
        return { text: sources[0] ?? "I don't know", sources };
      },
    };
  },
});
