import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative links, so that the built files work from any folder of any static host.
  base: './',
  // The package's public names lead to its source, so an edit there shows at once.
  resolve: { tsconfigPaths: true },
  server: { host: '127.0.0.1', fs: { allow: [fileURLToPath(new URL('../..', import.meta.url))] } },
  preview: { host: '127.0.0.1' },
  build: { assetsInlineLimit: 0 },
});
