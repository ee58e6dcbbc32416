import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { BROWSER } from './browser.ts';
import { nextPicture } from './viewer-support.ts';

// Playwright cannot double-click, tap or see a download in a stock Firefox, so there these three come as near as they can.

export async function doubleClick(locator) {
  if (BROWSER !== 'firefox') return locator.dblclick();
  const element = await locator.elementHandle();
  await element.click();
  await element.dispatchEvent('click', { detail: 2 });
}

export const tap = (locator) => (BROWSER === 'firefox' ? locator.click() : locator.tap());

/** The text of the file that an action downloads. */
export async function downloadOf(page, action) {
  if (BROWSER !== 'firefox') {
    const [download] = await Promise.all([page.waitForEvent('download'), action()]);
    return readFileSync(await download.path(), 'utf8');
  }
  await page.evaluate(
    'HTMLAnchorElement.prototype.click = function () { window.downloaded = this.download && this.href; }; 0',
  );
  await action();
  return page.evaluate('fetch(downloaded).then((response) => response.text())');
}

export const logOf = (page) => page.locator('.log');
export const noticeOf = (page) => page.locator('.notice');
export const lastLine = async (page) => (await logOf(page).textContent()).split('\n').at(-1);

/** Does something, and returns the line that it adds to the scene's events. */
export async function lineAfter(page, act) {
  const before = await lastLine(page);
  await act();
  await expect.poll(() => lastLine(page)).not.toBe(before);
  await nextPicture(page);
  return lastLine(page);
}

/** Returns a function that puts fingers on the screen. Chromium only. */
export async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}
