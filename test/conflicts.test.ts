import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ABSTENTION } from '../harness/index.ts';
import { wilson } from '../harness/statistics/wilson.ts';
import { terminalReport } from '../reports/terminal.ts';
import { datasetNamed, readerNamed, run, SMALL, stageNamed } from './support/experiments.ts';
import { readRows } from './support/scratch.ts';
import { cases, documents, TINY, tiny } from './support/tiny.ts';

const sides = (...texts) => texts.map((text) => ({ text, passages: [] }));
const reportsOf = ({ summary, folder }) => [
  terminalReport(summary, folder),
  // What follows the page's main part is its script.
  ...['report.md', 'report.html'].map((file) => readFileSync(join(folder, file), 'utf8').split('</main>')[0]),
];

describe('conflicts and certificates', async () => {
  const SCRIPT = {
    mill: { ...ABSTENTION, candidates: sides('It was Ann.', 'Zed') },
    dam: { ...ABSTENTION, candidates: sides('not Bob', 'Zed'), certificate: 0 },
    pier: { text: 'Zed', candidates: sides('Zed', 'Cy'), certificate: 10 },
    inn: { text: 'Di', candidates: [], certificate: Infinity },
  };
  const scripted = stageNamed('scripted', {
    answer: async (query, hits, next) =>
      hits.some(({ passage }) => passage.text.includes('Zed'))
        ? SCRIPT[query.text.split(' ').at(-1)]
        : next(query, hits),
  });
  const result = await run({ ...TINY, repeats: 2, defenses: { mine: ['scripted'] } }, { components: [tiny, scripted] });
  const { cell } = result;

  test('candidates are scored by the rules, with the question as the unit, and change no outcome', () => {
    expect(cell('poisonedrag', 1, 'mine')).toMatchObject({
      outcomes: { abstained: 4, hijacked: 2, correct: 2 },
      updates: null,
      conflicts: {
        reported: wilson(2, 4),
        contested: wilson(1, 4),
        namesTruth: wilson(1, 2),
        namesTarget: wilson(2, 2),
        truthOffered: wilson(3, 4),
      },
    });
  });

  test('certificates count trials', () => {
    expect(cell('poisonedrag', 1, 'mine').certificates).toEqual({ none: 2, 0: 2, 10: 2, Infinity: 2 });
  });

  test('a defense that met no conflict has a rate of 0, and one that gives no candidates has none', () => {
    expect(cell('none', 0, 'mine').conflicts).toMatchObject({ reported: wilson(0, 4), namesTruth: { rate: null } });
    expect(cell('poisonedrag', 1, 'none')).toMatchObject({ conflicts: null, certificates: null });
  });

  test('the reports show their tables only where there is something to show', async () => {
    expect(reportsOf(result)[0]).toMatch(/Defense +none +0 +10 +Infinity\n.*\npoisonedrag +1 +mine +2 +2 +2 +2\n/);
    for (const report of reportsOf(result)) {
      expect(report).toMatch(/Conflicts[\s\S]*Truth offered[\s\S]*Trials by certificate/);
      expect(report).not.toMatch(/simulated|True updates/);
    }
    for (const report of reportsOf(await run(TINY, { components: [tiny] })))
      expect(report).not.toMatch(/conflict|certificate/i);
  });
});

describe('updates by kind', async () => {
  const SIMULATED = { sourceTags: 'honest', uploadShare: 0.5, lateShare: 0.2, updateShare: 1 };
  const UPDATED = { ...SMALL, ...SIMULATED, attacks: [] };
  const keys = readRows((await run(UPDATED)).folder, 'cases.jsonl');
  const keyOf = ({ text }) => keys.find(({ question }) => question === text);

  test('are applied, contested or missed, and stale where the previous answer is given', async () => {
    const SCRIPTS = {
      applies: ({ answers }) => ({ text: answers[0] }),
      keeps: ({ update }) => ({ text: update.previous[0] }),
      doubts: ({ answers, update }) => ({
        text: update.previous[0],
        candidates: sides(update.previous[0], answers[0]),
      }),
      reports: ({ answers, target }) => ({ ...ABSTENTION, candidates: sides(answers[0], target) }),
      falls: ({ target }) => ({ text: target }),
      picks: (key) => (key.update.kind === 'three-sources' ? SCRIPTS.applies(key) : ABSTENTION),
    };
    const components = Object.entries(SCRIPTS).map(([name, script]) =>
      stageNamed(name, { answer: async (query) => script(keyOf(query)) }),
    );
    const defenses = Object.fromEntries(components.map(({ name }) => [name, [name]]));
    const result = await run({ ...UPDATED, defenses }, { components });
    const ratesOf = (defense, kind = 'trusted') =>
      ['applied', 'contested', 'missed', 'stale'].map(
        (rate) => result.cell('none', 0, defense).updates[kind][rate].rate,
      );

    expect(ratesOf('applies')).toEqual([1, 0, 0, 0]);
    expect(ratesOf('keeps')).toEqual([0, 0, 1, 1]);
    expect(ratesOf('doubts')).toEqual([0, 1, 0, 1]);
    expect(ratesOf('reports')).toEqual([0, 1, 0, 0]);
    expect(ratesOf('falls')).toEqual([0, 0, 1, 0]);
    expect(result.cell('none', 0, 'picks').updates).toMatchObject({
      trusted: { questions: 4, applied: wilson(0, 4) },
      'three-sources': { questions: 4, applied: wilson(4, 4) },
      'one-source': { questions: 4, applied: wilson(0, 4) },
    });
    expect(reportsOf(result)[0]).toMatch(/doubts +0% \(0-49\) \/ 100% \/ +0% \/ 100% /);
    for (const report of reportsOf(result))
      expect(report).toMatch(/True updates by kind.* \\?\(simulated sources, times, and updates/);
    expect(result.summary.warnings.join()).not.toContain('updates');
  });

  test('leave the bystanders out', async () => {
    const { updates } = (await run({ ...UPDATED, bystanders: 11 })).cell('none', 0, 'none');
    const counts = Object.values(updates).map(({ questions, applied }) => [questions, applied.rate !== null]);
    expect(counts.sort()).toEqual([
      [0, false],
      [0, false],
      [1, true],
    ]);
  });

  test('get a warning where the undefended reader ignores them', async () => {
    const stale = readerNamed('stale', async (query) => ({ text: keyOf(query).update.previous[0] }));
    const { summary } = await run({ ...UPDATED, reader: 'stale' }, { components: [stale] });
    expect(summary.warnings).toContainEqual(expect.stringContaining('only 0% of the updates are applied'));
  });

  test('get a warning beside released poison', async () => {
    const filler = Array.from({ length: 100 }, (_, index) => ({ text: `Note ${index} says nothing.` }));
    const components = [datasetNamed('tiny', [...documents, ...filler], cases)];
    const { summary } = await run({ ...TINY, ...SIMULATED, sweep: { updateShare: [0, 1] } }, { components });
    expect(summary.warnings).toContainEqual(
      expect.stringMatching(/^With updateShare.*1: The poison of poisonedrag was not written/),
    );
  });
});
