import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, firefox } from 'playwright-core';

/** The browser that a test gets unless it asks for one. Each project of vitest.e2e.config.ts sets its own. */
export const BROWSER = process.env.E2E_BROWSER ?? 'chromium';

/** Firefox cannot emulate these for one page. Headless, it would otherwise report no mouse. */
const firefoxUserPrefs = {
  'ui.prefersReducedMotion': 1,
  'ui.primaryPointerCapabilities': 6,
  'ui.allPointerCapabilities': 6,
};

/**
 * Stock builds. The channel has Playwright drive Firefox by WebDriver BiDi, where it would expect a patched one.
 * playwright-core is pinned: from 1.65 it sends a command that Firefox ESR 153 does not know.
 */
const BROWSERS = {
  chromium: { type: chromium, programs: ['chromium'] },
  firefox: { type: firefox, programs: ['firefox-esr', 'firefox'], channel: 'moz-firefox', firefoxUserPrefs },
};

/** Starts a browser from PATH, headless. */
export function launchBrowser(name = BROWSER): Promise<Browser> {
  const { type, programs, ...options } = BROWSERS[name];
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => programs.map((program) => join(folder, program)))
    .find(existsSync);
  if (!executablePath) throw new Error(`These tests need ${name} on PATH. On Debian: apt-get install ${programs[0]}`);
  return type.launch({ executablePath, ...options });
}
