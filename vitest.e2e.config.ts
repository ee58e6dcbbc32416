import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

// These tests start browsers and servers, so they run one file at a time and apart from `npm test`.
export default defineConfig({
  resolve: base.resolve,
  test: {
    include: ['tests/e2e/**/*.e2e.ts'],
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
