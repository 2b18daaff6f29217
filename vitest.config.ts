import { defineConfig } from 'vitest/config';

const OLLAMA = 'test/ollama.test.ts';

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // Vitest would leave one of two cores idle, and many tests wait for a server or a child process.
    maxWorkers: 3,
    // A test may have to download a model first.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'together', include: ['test/**/*.test.ts'], exclude: [OLLAMA] } },
      // Ollama's threads spin while they wait for each other, which beside other work takes many times as long.
      { extends: true, test: { name: 'alone', include: [OLLAMA], sequence: { groupOrder: 1 } } },
    ],
  },
});
