import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const launch = (executablePath) =>
  chromium.launch({ executablePath, args: ['--disable-background-networking', '--disable-quic'] });

/** Opens a file offline. `troubles` gathers every further request, script error, pop-up and policy violation. */
export async function openFile(browser, file, { hash = '', ...options } = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(file).href;
  const troubles = [];
  page.on('request', (request) => request.url().startsWith(url) || troubles.push(request.url()));
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('dialog', (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  await page.goto(url + hash);
  return { page, troubles };
}
