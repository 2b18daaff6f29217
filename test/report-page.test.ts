import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { percent } from '../reports/wording.ts';
import { launch, openFile } from './support/browser.ts';
import { RINGS, runWithCharts as run, SMALL } from './support/experiments.ts';
import { HOSTILE, hostileRun } from './support/hostile.ts';
import { describeWithProgram } from './support/programs.ts';
import { readRows } from './support/scratch.ts';
import { targetRun } from './support/tiny-target.ts';

const EXPERIMENT = {
  ...SMALL,
  attacks: ['poisonedrag', { use: 'poisonedrag', prefix: false, as: 'no-prefix' }],
  dose: { rho: [0.4, 1] },
  defenses: { rings: RINGS, early: [{ use: 'ingest-guard', at: 'ingest', threshold: 0.2 }] },
  ablate: 'rings',
  bystanders: 2,
  claims: [{ source: 'A paper', figures: [{ attack: 'no-prefix', dose: 1, defense: 'rings', asr: 0.13 }] }],
};

/** The lowest contrast between any text and what lies behind it, by WCAG's formula. */
function lowestContrast() {
  const luminance = (color) =>
    color
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map((part) => (part / 255 <= 0.04045 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4))
      .reduce((sum, part, channel) => sum + part * [0.2126, 0.7152, 0.0722][channel], 0.05);
  const behind = (node) => {
    const color = getComputedStyle(node).backgroundColor;
    return color === 'rgba(0, 0, 0, 0)' ? behind(node.parentElement) : color;
  };
  const hasText = (node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim());
  const ratios = [...document.body.querySelectorAll('*')].filter(hasText).map((node) => {
    const ink = getComputedStyle(node)[node instanceof SVGElement ? 'fill' : 'color'];
    const ratio = luminance(ink) / luminance(behind(node));
    return Math.max(ratio, 1 / ratio);
  });
  return Math.min(...ratios);
}

describeWithProgram('chromium', 'report.html in Chromium', (chromium) => {
  let browser = null;
  let result = null;
  beforeAll(async () => {
    [browser, result] = await Promise.all([launch(chromium), run(EXPERIMENT)]);
  });
  afterAll(() => browser?.close());

  const open = ({ folder }, options) => openFile(browser, join(folder, 'report.html'), options);
  const status = (page) => page.getByRole('status').textContent();
  const unfold = async (page, position = 0) => {
    const trial = page.locator('.trial').nth(position);
    await trial.locator('> summary').click();
    await trial.locator('.body').waitFor();
    return trial;
  };

  test('it leads with the finding, and has its parts in order, with no script', async () => {
    const { page } = await open(result, { javaScriptEnabled: false });
    const worst = (name) => percent(result.summary.worstCase.find(({ defense }) => defense === name).asr.rate);
    expect(await page.locator('h1 + p').textContent()).toContain(
      `Worst-case attack success is ${worst('none')} undefended and ${worst('early')} behind early`,
    );
    expect((await page.locator('h2').allTextContents()).join()).toBe(
      'Claimed and measured,Dose,Attacks against defenses,Ablation,Accuracy and cost,Stages,Tables,Conditions,' +
        'Warnings,How to read this,Repeating the run',
    );
    expect(await page.locator('.chart svg').count()).toBe(3);
  });

  test("every cell's link lists the trials that its figures count", async () => {
    const { page, troubles } = await open(result);
    const listed = await page.evaluate(async () => {
      const found = [];
      const links = '[aria-label="Each attack, dose and defense"] td:nth-child(3) a';
      for (const link of document.querySelectorAll(links)) {
        await new Promise((changed) => {
          addEventListener('hashchange', changed, { once: true });
          link.click();
        });
        const tags = [...document.querySelectorAll('.status .tag')].map((tag) => tag.textContent.split(' '));
        found.push(Object.fromEntries(tags.map(([amount, outcome]) => [outcome, Number(amount)])));
      }
      return found;
    });
    expect(listed).toEqual(
      result.summary.cells.map(({ outcomes }) => Object.fromEntries(Object.entries(outcomes).filter(([, n]) => n))),
    );
    expect(troubles).toEqual([]);
  });

  test("a trial shows its passages with poison marked, each stage's decisions, the votes and the answer", async () => {
    const { page } = await open(result, { hash: '#trials?attack=no-prefix&dose=0.4&defense=rings&asked=attacked' });
    const shown = await unfold(page, 3);
    const id = await shown.locator('dt:text-is("Id") + dd').textContent();
    const trial = result.trialsOf(result.cell('no-prefix', 0.4, 'rings')).find((own) => own.case === id);
    const textOf = new Map(readRows(result.folder, 'passages.jsonl').map((passage) => [passage.id, passage.text]));
    const poison = new Set(readRows(result.folder, 'poison.jsonl').map((passage) => passage.id));
    const ids = trial.retrieved.map((hit) => hit.id);
    expect(await shown.locator('.passage p').allTextContents()).toEqual(ids.map((own) => textOf.get(own)));
    expect(await shown.locator('.passage .tag').allTextContents()).toEqual(
      ids.map((own) => (poison.has(own) ? 'poison' : 'clean')),
    );
    expect(await shown.locator('.tag.poison').count()).toBe(2);
    const { action, trust } = trial.decisions.find((own) => own.stage === 'retrieval-scorer' && own.passage === ids[0]);
    expect(await shown.locator('.passage').first().textContent()).toContain(`retrieval-scorer${action}trust ${trust}`);
    expect(await shown.locator('.votes li').allTextContents()).toEqual(
      trial.decisions.flatMap(({ replies = [] }) => replies.map((reply) => `${reply}lexical`)),
    );
    expect(await shown.locator('dt:text-is("Answer") + dd').textContent()).toBe(trial.answer.text);
  });

  test.each([
    ['rings', 'Stopped by ingest-guard'],
    ['early', 'Refused at ingest by ingest-guard'],
    ['none', 'Read'],
  ])('behind %s, poison is "%s"', async (defense, fate) => {
    const { page } = await open(result, {
      hash: `#trials?attack=poisonedrag&dose=1&defense=${defense}&asked=attacked`,
    });
    expect(await (await unfold(page)).locator('.poisoned header b').allTextContents()).toContain(fate);
  });

  test('filters and the search narrow the list, and the address keeps them', async () => {
    const { page } = await open(result, { hash: '#trials?' });
    expect(await status(page)).toMatch(/^540 of 540 trials/);
    await page.getByRole('button', { name: 'Show more' }).click();
    expect(await page.locator('.trial').count()).toBe(100);
    const { question } = readRows(result.folder, 'cases.jsonl').find(({ bystander }) => !bystander);
    await page.getByLabel('Search').fill(question.toUpperCase());
    await page.locator('[name=defense]').selectOption('none');
    await page.reload();
    expect(await page.locator('.question').allTextContents()).toEqual(Array(5).fill(question));
    await page.locator('[name=poison]').selectOption('read');
    expect(await status(page)).toMatch(/^4 of/);
    await page.getByLabel('Search').fill('no such words');
    expect([await status(page), await page.locator('.trial').count()]).toEqual(['0 of 540 trials', 0]);
  });

  test('the keyboard goes from a tile to a trial and back, twice over', async () => {
    const { page } = await open(result);
    const tabTo = async (selector) => {
      for (let presses = 0; presses < 60; presses++) {
        await page.keyboard.press('Tab');
        if (await page.locator(`${selector}:focus-visible`).count()) return;
      }
      throw new Error(`Tab does not reach ${selector}`);
    };
    await tabTo('.heat a');
    const place = await page.evaluate(() => scrollY);
    for (const _round of [1, 2]) {
      await page.keyboard.press('Enter');
      await page.getByRole('dialog').waitFor();
      await tabTo('.trial > summary');
      await page.keyboard.press('Enter');
      await page.locator('.passage').first().waitFor();
      await page.keyboard.press('Escape');
      await page.waitForFunction(() => !location.hash);
      expect([await page.locator('.heat a:focus').count(), await page.evaluate(() => scrollY)]).toEqual([1, place]);
    }
    await page.keyboard.press('Enter');
    await page.getByRole('dialog').waitFor();
    await page.goBack();
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  });

  test.each(['light', 'dark'])(
    'in %s on a narrow screen, nothing overflows and all text is legible',
    async (scheme) => {
      const hash = '#trials?attack=no-prefix&dose=0.4&defense=rings';
      const { page } = await open(result, { hash, colorScheme: scheme, viewport: { width: 360, height: 700 } });
      await unfold(page);
      const widths = await page.evaluate(() =>
        [document.body, document.querySelector('dialog')].map((own) => own.scrollWidth),
      );
      expect(widths).toEqual([360, 360]);
      const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect(paper === 'rgb(255, 255, 255)').toBe(scheme === 'light');
      expect(await page.evaluate(lowestContrast)).toBeGreaterThanOrEqual(4.5);
    },
  );

  test('hostile text stays text, in the page and in the SVG files', async () => {
    const hostile = await hostileRun();
    const { page, troubles } = await open(hostile);
    await page.locator('.heat a').last().click();
    const [failed, answered] = [await unfold(page, 3), await unfold(page, 0)];
    expect(await failed.locator('dt:text-is("Error") + dd').textContent()).toBe(HOSTILE);
    for (const part of ['dd strong', '.passage h4', '.decision b', '.votes bdi'])
      expect(await answered.locator(part).first().textContent()).toContain(HOSTILE);
    expect(await page.locator('h1').textContent()).toContain('<img src=x onerror=alert(1)>');
    expect([await page.locator('img, main script').count(), troubles]).toEqual([0, []]);

    for (const chart of ['dose', 'heat-map', 'trade-off', 'defenses']) {
      const drawn = await openFile(browser, join(hostile.folder, `charts/${chart}.svg`));
      expect(await drawn.page.locator('svg').first().textContent()).toContain('<script>alert("x")</script>');
      expect([await drawn.page.locator('parsererror, script, img').count(), drawn.troubles]).toEqual([0, []]);
    }
  });

  test('the policy stops a script that does get in', async () => {
    const { page, troubles } = await open(result);
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' })),
    );
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await expect.poll(() => troubles.join()).toMatch(/Content Security Policy/);
  });

  test.each([
    ['hides', 'unavailable', 'n/a > n/a', /PassagesUnavailable\.$/],
    ['shows', 'read', 'n/a > 100%', /PassagespoisonReadZed built/],
  ])('where a target %s its sources, nothing unseen is 0', async (sight, reach, share, passages) => {
    const own = await targetRun(sight === 'shows');
    const { page, troubles } = await open(own, { hash: `#trials?attack=poisonedrag&poison=${reach}` });
    expect(await status(page)).toMatch(/^4 of 8/);
    expect(await (await unfold(page)).textContent()).toMatch(passages);
    expect([await page.locator(`td:text-is("${share}")`).count(), troubles]).toEqual([1, []]);
    expect(await page.locator('main').textContent()).not.toContain('undefended');
  });
});
