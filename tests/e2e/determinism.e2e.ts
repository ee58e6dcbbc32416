import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { PINNED } from '../determinism/pinned.ts';
import { bundle } from '../support/bundle.ts';
import { launchBrowser } from './browser.ts';

const DIGESTS = `Promise.all(${JSON.stringify(Object.keys(PINNED))}.map(bundled.digest)).then((all) => all.join('; '))`;
const EXPECTED = Object.values(PINNED).join('; ');

let code;

beforeAll(async () => {
  ({ code } = await bundle(fileURLToPath(new URL('../determinism/games.ts', import.meta.url)), { format: 'iife' }));
});

test.each([
  ['Node', process.execPath],
  ['Bun', 'bun'],
])('%s gives the pinned hashes', (_name, program) => {
  const input = `${code}\n${DIGESTS}.then(console.log);`;
  expect(execFileSync(program, ['-'], { input, encoding: 'utf8' }).trim()).toBe(EXPECTED);
});

test.each(['chromium', 'firefox'])('%s gives the pinned hashes', async (name) => {
  const browser = await launchBrowser(name);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: code });
  expect(await page.evaluate(DIGESTS)).toBe(EXPECTED);
});
