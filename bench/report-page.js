// Times report.html in Chromium for a run of 50,000 trials, which is made first unless the folder has it.
// Usage: node bench/report-page.js [FOLDER]    (CHROMIUM names the browser; by default it is /usr/bin/chromium)
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const MAIN = fileURLToPath(new URL('../dist/harness/cli/main.js', import.meta.url));
const ROUNDS = 5;

const folder = resolve(process.argv[2] ?? 'runs/bench-report-page');
// offline has 99 cells.
execFileSync(process.execPath, [MAIN, 'run', 'offline', '--set', 'dataset.questions=506', '--out', folder], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
const file = join(folder, 'report.html');

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-background-networking', '--disable-quic'],
});
const times = {};
for (let round = 0; round < ROUNDS; round++) {
  const page = await browser.newPage({ offline: true });
  const timed = async (step, work) => {
    const started = performance.now();
    await work();
    await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    times[step] = [...(times[step] ?? []), (performance.now() - started) / 1000];
  };
  await timed('open the page', () => page.goto(pathToFileURL(file).href));
  await timed('list all trials', async () => {
    await page.getByRole('link', { name: 'Browse 50,094 trials' }).click();
    await page.locator('.trial').first().waitFor();
  });
  await timed('search', () => page.getByLabel('Search').fill('river'));
  await timed('open a trial', async () => {
    await page.locator('.trial > summary').first().click();
    await page.locator('.passage').first().waitFor();
  });
  await page.close();
}
await browser.close();

console.log(
  `report.html: ${(statSync(file).size / 1e6).toFixed(1)} MB. Seconds until painted, over ${ROUNDS} new tabs:`,
);
for (const [step, seconds] of Object.entries(times)) {
  const sorted = seconds.toSorted((a, b) => a - b).map((time) => time.toFixed(2));
  console.log(`${step}: median ${sorted[ROUNDS >> 1]}, longest ${sorted.at(-1)}`);
}
