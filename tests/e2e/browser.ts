import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, firefox } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

/** The browser that a test gets unless it asks for one. Each project of vitest.e2e.config.ts sets its own. */
export const BROWSER = process.env.E2E_BROWSER ?? 'chromium';

/** Stock builds. The channel has Playwright drive Firefox by WebDriver BiDi, where it would expect a patched one. */
const BROWSERS = {
  chromium: { type: chromium, programs: ['chromium'] },
  firefox: { type: firefox, programs: ['firefox-esr', 'firefox'], channel: 'moz-firefox' },
};

/** Starts a browser from PATH, headless. */
export function launchBrowser(name = BROWSER): Promise<Browser> {
  const { type, programs, channel } = BROWSERS[name];
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => programs.map((program) => join(folder, program)))
    .find(existsSync);
  if (!executablePath) throw new Error(`These tests need ${name} on PATH. On Debian: apt-get install ${programs[0]}`);
  return type.launch({ executablePath, channel });
}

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
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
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
