import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { PINNED } from '../determinism/pinned.ts';
import { bundle } from '../support/bundle.ts';
import { launchBrowser } from './browser.ts';

let code;

beforeAll(async () => {
  ({ code } = await bundle(fileURLToPath(new URL('../determinism/game.ts', import.meta.url)), { format: 'iife' }));
});

test.each([
  ['Node', process.execPath],
  ['Bun', 'bun'],
])('%s gives the pinned hash', (_name, program) => {
  const input = `${code}\nconsole.log(bundled.digest());`;
  expect(execFileSync(program, ['-'], { input, encoding: 'utf8' }).trim()).toBe(PINNED);
});

test('Chromium gives the pinned hash', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: code });
  expect(await page.evaluate('bundled.digest()')).toBe(PINNED);
});
