import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { jsonLines, scratchFolder } from './support/scratch.ts';
import { page, RETURNS, returns, SYNC, shop } from './support/shop.ts';
import { followPage, shell } from './support/transcript.ts';

const blockIn = (doc, language) => new RegExp(`\`\`\`${language}.*\\n([^]*?)\`\`\``).exec(readFileSync(doc, 'utf8'))[1];

test.concurrent('the incident runs as its page says', async () => {
  expect(await followPage('docs/knowledge-incident.md')).toBeGreaterThan(20);
});

test.concurrent("the manual's first commands and its program give the answer", async () => {
  const library = JSON.stringify(pathToFileURL(resolve('dist/harness/index.js')));
  const folder = scratchFolder({
    'docs/returns.md': '# Returns\n\nThe return period is 30 days.\n',
    'own/example.mjs': blockIn('docs/knowledge-base.md', 'ts').replace("'trishield'", library),
  });
  const commands = await shell(folder, `set -e\n${blockIn('docs/knowledge-base.md', 'sh')}`);
  expect(commands.stdout).toMatch(/^30 days\n\n.*\n.*\nshop\/returns\.md@1#1 +yes/m);
  expect((await shell(folder, 'cd own && "$NODE" example.mjs')).stdout).toBe('30 days shop/returns@1#1\n');
});

test("the manual's policy works, and what `policy` prints is the same policy", async () => {
  const folder = scratchFolder({
    'policy.yaml': blockIn('docs/knowledge-policy.md', 'yaml'),
    'pages.jsonl': jsonLines([returns(30)]),
  });
  const { stdout } = await shell(
    folder,
    `trishield kb init policy.yaml && trishield kb ingest pages.jsonl --as sync --connector site --tenant shop &&
     trishield kb publish && trishield kb policy > full.yaml && trishield kb policy full.yaml --reason x`,
  );
  expect(stdout).toMatch(/Published generation 1.*\nThe policy is the same\.\n$/);
});

test('exit codes tell a refusal from bad input', async () => {
  const { base } = await shop({ golden: { tenant: 'shop', question: RETURNS, answer: '30 days' } });
  await base.ingest([returns(90)], SYNC);
  const cases = [
    ['publish', 1, 'Generation 1 stays active'],
    ['ask "Return period?" --user u', 2, 'requester.tenant'],
    ['ask "Return period?" --user u --tenant shop --tenant bank', 2, 'got shop and bank'],
    ['approve 4-x --reason r', 2, 'Expected a whole number, got "x"'],
    ['status --kb nowhere', 2, 'There is no knowledge base in'],
  ];
  for (const [words, code, message] of cases) {
    const run = await shell(scratchFolder(), `trishield kb ${words} 2>&1`, { TRISHIELD_KB: base.folder });
    expect(run, words).toMatchObject({ code, stdout: expect.stringContaining(message) });
  }
});

test("a document's text cannot steer the terminal or pass for the command's own, and JSON keeps it whole", async () => {
  const text = 'Hello \u001b[2J\u009b2J\u202e\nApproval  approved';
  const { base } = await shop();
  await base.ingest([page('new', text, { title: text })], { by: 'editor', tenant: 'shop' });
  const run = async (words) => (await shell(base.folder, `trishield kb inspect 4 --kb . ${words}`)).stdout;
  const [plain, json] = await Promise.all([run(''), run('--json')]);
  expect(plain).toContain('| Hello');
  expect(plain).not.toMatch(/^Approval +approved/m);
  expect((plain + json).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(JSON.parse(json).document.title).toBe(text);
});
