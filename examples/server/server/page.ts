import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** Bundles the browser client, and returns a handler that serves its two files from memory. */
export async function clientPage(): Promise<RequestListener> {
  const pathOf = (name: string): string => fileURLToPath(new URL(`../client/${name}`, import.meta.url));
  const { outputFiles } = await build({
    entryPoints: [pathOf('main.ts')],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const files = new Map([
    ['/', { type: 'text/html', text: await readFile(pathOf('index.html'), 'utf8') }],
    ['/main.js', { type: 'text/javascript', text: outputFiles[0].text }],
  ]);
  return ({ url = '' }, response) => {
    const file = files.get(url.split('?')[0]);
    if (file) response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8` }).end(file.text);
    else response.writeHead(404).end();
  };
}
