import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^rx-spatial$/, replacement: source('streams/index.ts') },
      { find: /^rx-spatial\/geometry$/, replacement: source('lib/index.ts') },
      { find: /^rx-spatial\/3d$/, replacement: source('streams/3d.ts') },
      { find: /^rx-spatial\/tiled$/, replacement: source('lib/tiled/index.ts') },
      { find: /^rx-spatial\/draw$/, replacement: source('lib/draw/index.ts') },
    ],
  },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    testTimeout: 120_000,
    // By default one core is left idle, which on a machine with two is half of it.
    maxWorkers: '100%',
  },
});
