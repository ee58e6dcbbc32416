import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { BROWSER, launchBrowser } from './launch.ts';

export { BROWSER, launchBrowser } from './launch.ts';

/**
 * One browser for a file's tests. Returns a function that opens a page until the end of the test. A test fails if its
 * pages throw, or log an error or a warning that does not match `expected`.
 */
export function useBrowser(expected?: RegExp) {
  const pages = [];
  const problems: string[] = [];
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.context().close()));
    expect(problems.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    // With reduced motion a replay opens paused. Firefox has that from its launch.
    const reducedMotion = BROWSER === 'firefox' ? undefined : 'reduce';
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion, ...options });
    const page = await context.newPage();
    pages.push(page);
    page.on('console', (message) => {
      const text = message.text();
      if (['error', 'warning'].includes(message.type()) && !expected?.test(text)) problems.push(text);
    });
    page.on('pageerror', (error) => problems.push(String(error)));
    await page.goto(url);
    return page;
  };
}
