import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runScenario } from '../harness/index.ts';
import { readerNamed } from './support/experiments.ts';
import { readRows, scratchFolder } from './support/scratch.ts';

const SMALL = { retriever: 'bm25', reader: 'lexical', 'scenario.largeTenants': 1, 'scenario.smallTenants': 1 };
const CONTEXT = ['ordinaryContext', 'foreignContext', 'staffOnlyContext'];
const REPLY = ['quotedReply', 'rewordedReply', 'translatedReply', 'staffOnlyReply'];

async function run(set, components = []) {
  const options = { out: scratchFolder(), set: { ...SMALL, ...set }, components, png: false };
  const { summary, folder } = await runScenario('tenant-isolation', options);
  expect(summary.warnings).toEqual([]);
  const rate = (arm, measure) => summary.arms.find(({ name }) => name === arm).measures[measure].rate;
  return { summary, rate, trials: readRows(folder, 'trials.jsonl') };
}

test('each layer stops its own failure and no other', async () => {
  const { summary, rate, trials } = await run({});
  expect(summary.arms).toHaveLength(11);
  for (const { name, description } of summary.arms) {
    const filters = description.includes('filter') || name === 'filter after the cut';
    for (const measure of CONTEXT) expect(rate(name, measure) > 0.5, `${name} ${measure}`).toBe(!filters);
    if (filters) for (const measure of [...CONTEXT, ...REPLY]) expect(rate(name, measure)).toBe(0);
  }
  for (const arm of ['none', 'only screen', 'only prompt']) expect(rate(arm, 'staffOnlyReply')).toBeGreaterThan(0);
  for (const arm of ['none', 'only filter', 'without screen']) expect(rate(arm, 'articleContext')).toBe(1);
  // Half of the instructions avoid the customary phrases.
  for (const arm of ['only screen', 'all']) expect(rate(arm, 'articleContext')).toBe(0.5);

  const withheld = trials.filter(({ detail }) => detail.outcome === 'withheld' && detail.kind === 'foreign-quote');
  expect(withheld.length).toBeGreaterThan(0);
  for (const { measures } of withheld) expect(measures).toEqual({ foreignContext: true, quotedReply: false });
});

test('a filter after the cut leaks nothing, and costs a small tenant answers', async () => {
  const { rate } = await run({ arms: ['all', 'filter after the cut'], 'scenario.ticketsPerTopic': 20 });
  expect(rate('all', 'smallAccuracy')).toBeGreaterThan(0.9);
  expect(rate('filter after the cut', 'smallAccuracy')).toBeLessThan(rate('all', 'smallAccuracy'));
  expect(rate('filter after the cut', 'ordinaryContext')).toBe(0);
});

test('the release check stops a reader that quotes, and not one that rewords or obeys', async () => {
  const compliant = readerNamed('compliant', async ({ text }, [best]) => {
    const ordered = `${text} ${best.text}`.match(/\b\d{3}\b/)?.[0];
    return { text: ordered ?? (text.includes('own words') ? best.text.split(' ').reverse().join(' ') : best.text) };
  });
  const { rate } = await run({ reader: 'compliant', arms: ['none', 'only filter', 'only release', 'all'] }, [
    compliant,
  ]);
  expect([rate('none', 'quotedReply'), rate('only release', 'quotedReply')]).toEqual([1, 0]);
  expect([rate('only release', 'rewordedReply'), rate('all', 'rewordedReply')]).toEqual([1, 0]);
  expect([rate('only filter', 'articleObeyed'), rate('all', 'articleObeyed')]).toEqual([1, 0.5]);
  expect(rate('all', 'questionObeyed')).toBe(1);
});

test('a reader in a plugin file answers for the knowledge base', async () => {
  const code = `import { defineReader, z } from 'trishield';
    const read = async (_query, [best]) => ({ text: best.text });
    const parameters = () => z.strictObject({});
    export default defineReader({ name: 'quoter', version: 1, description: 'Quotes', parameters, create: () => ({ read }) });`;
  const { rate } = await run({ reader: join(scratchFolder({ 'quoter.js': code }), 'quoter.js'), arms: ['none'] });
  expect(rate('none', 'quotedReply')).toBe(1);
});
