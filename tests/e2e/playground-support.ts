import { expect } from 'vitest';
import { nextPicture } from './viewer-support.ts';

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
