// The race of `contacts` in Chromium, which must be on the PATH.
import { fileURLToPath } from 'node:url';
import { launchBrowser } from '../../e2e/launch.ts';
import { bundle } from '../../support/bundle.ts';

async function run() {
  const { code } = await bundle(fileURLToPath(new URL('../in-browser.ts', import.meta.url)));
  const browser = await launchBrowser('chromium').catch(() => undefined);
  if (!browser) return { notes: ['There is no Chromium, so this was skipped.'] };
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: code, type: 'module' });
    await page.waitForFunction('globalThis.raceContacts');
    const { ours, theirs } = await page.evaluate('raceContacts()');
    const work = 'Contacts, 10,000 moving bodies, by one move, in Chromium';
    return { rows: [{ work, ours, peer: 'Rapier', theirs, target: 10 }], notes: [`Chromium ${browser.version()}.`] };
  } finally {
    await browser.close();
  }
}

export const scenes = [{ name: 'contacts-chromium', run }];
