// Times the knowledge base through the command line, from an empty cache.
// Usage: node bench/knowledge-base.js CORPUS.jsonl.gz bm25|dense
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

const MAIN = fileURLToPath(new URL('../dist/harness/cli/main.js', import.meta.url));
const SYNC = ['--connector', 'sync', '--tenant', 'wiki', '--owner', 'editors'];
const QUESTIONS = [
  'Who wrote Hamlet?',
  'What is the capital of Peru?',
  'When did the Second World War end?',
  'Which planet is closest to the Sun?',
  'How many players are on a football team?',
];

const [corpus, retriever] = [resolve(process.argv[2]), process.argv[3]];
const folder = mkdtempSync(join(tmpdir(), 'trishield-bench-'));
const env = { ...process.env, TRISHIELD_CACHE: join(folder, 'cache'), TRISHIELD_KB: join(folder, 'kb') };

function seconds(...words) {
  const started = performance.now();
  execFileSync(process.execPath, [MAIN, 'kb', ...words], { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] });
  return (performance.now() - started) / 1000;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

function writeInputs() {
  const lines = gunzipSync(readFileSync(corpus)).toString().trim().split('\n');
  const changed = lines.filter((_, at) => at % 100 === 0).map((line) => JSON.parse(line));
  const revised = changed.map((row) => JSON.stringify({ ...row, text: `Revised. ${row.text}` }));
  writeFileSync(join(folder, 'change.jsonl'), revised.join('\n'));
  const policy = { retriever, reader: 'lexical', intake: { connectors: { sync: {} } } };
  writeFileSync(join(folder, 'policy.yaml'), JSON.stringify(policy));
}

try {
  writeInputs();
  seconds('init', 'policy.yaml');
  const times = {
    'first ingest': seconds('ingest', corpus, ...SYNC),
    'first publish': seconds('publish'),
    'ingest of a 1% change': seconds('ingest', 'change.jsonl', ...SYNC),
    'publish of it': seconds('publish'),
    'ask, median': median(QUESTIONS.map((question) => seconds('ask', question, '--tenant', 'wiki', '--user', 'u'))),
    'rollback, median': median(['1', '2', '1', '2', '1'].map((to) => seconds('rollback', to, '--reason', 'timing'))),
  };
  for (const [step, time] of Object.entries(times)) console.log(`${step.padEnd(22)} ${time.toFixed(2)} s`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
