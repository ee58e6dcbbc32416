import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

/** These tests start browsers and servers, so they run one file at a time and apart from `npm test`. */
const project = (browser: string, files: string) => ({
  resolve: base.resolve,
  test: {
    name: browser,
    include: [files],
    env: { E2E_BROWSER: browser },
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});

export default defineConfig({
  test: { projects: [project('chromium', 'tests/e2e/*.e2e.ts'), project('firefox', 'tests/e2e/viewer-*.e2e.ts')] },
});
