import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { afterAll, beforeAll, expect } from 'vitest';
import { useBrowser } from './browser.ts';

export const root = fileURLToPath(new URL('../../examples/viewer', import.meta.url));

/** Builds the viewer and serves its static files from a subfolder. A test fails if its pages log an error. */
export function useViewer() {
  const outDir = mkdtempSync(join(tmpdir(), 'viewer-'));
  const open = useBrowser();
  let server;
  beforeAll(async () => {
    await build({ root, logLevel: 'error', build: { outDir } });
    server = await preview({ root, base: '/some/folder/', logLevel: 'error', build: { outDir }, preview: { port: 0 } });
  });
  afterAll(async () => {
    await server?.close();
    rmSync(outDir, { recursive: true });
  });
  return (tab, options = {}, url = server.resolvedUrls.local[0]) => open(`${url}#${tab}`, options);
}

/** Returns a function that drops a session on a live scene. */
export function useReplay(open = useViewer()) {
  return async (lines, options = {}) => {
    const page = await open('shapes', options);
    await drop(page, 'dropped.jsonl', lines.join('\n'));
    await page.getByLabel('Timeline').waitFor();
    return page;
  };
}

export async function seek(page, tick) {
  await page.getByLabel('Timeline').fill(`${tick}`);
  await fact(page, 'Tick').toBe(`${tick}`);
}

/** Polls the value under a name in the side panel. */
export const fact = (page, name) => expect.poll(() => factOf(page, name));
export const factOf = (page, name) => page.locator(`dt:text-is("${name}") + dd`).textContent();
export const textIn = (locator) => expect.poll(() => locator.textContent());
export const rowsOf = (page) => expect.poll(() => page.locator('.event').allTextContents());
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const nextPicture = (page) =>
  page.evaluate('new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))');

/** Finds the camera as a user could: from the coordinates that the page shows for two places of the mouse. */
export async function cameraOf(page) {
  const canvas = page.getByRole('img', { name: 'The world' });
  await canvas.waitFor();
  await nextPicture(page);
  const box = await canvas.boundingBox();
  const samples = [];
  for (const share of [0.1, 0.85]) {
    const screen = [box.x + share * box.width, box.y + share * box.height].map(Math.round);
    await page.mouse.move(...screen);
    const world = (await page.getByLabel('Pointer').textContent()).slice(1, -1).split(',').map(Number);
    samples.push({ screen, world });
  }
  const [a, b] = samples;
  const scales = [0, 1].map((axis) => (b.screen[axis] - a.screen[axis]) / (b.world[axis] - a.world[axis]));
  const toScreen = (point) => point.map((value, axis) => a.screen[axis] + (value - a.world[axis]) * scales[axis]);
  return {
    scales,
    toScreen,
    click: (point) => page.mouse.click(...toScreen(point)),
    async drag(from, to) {
      await page.mouse.move(...toScreen(from));
      await page.mouse.down();
      await page.mouse.move(...toScreen(to), { steps: 3 });
      await page.mouse.up();
    },
    /** The colour drawn at a point of the world, over the backdrop. */
    async colorAt(point) {
      const [x, y] = toScreen(point);
      const [red, green, blue, alpha] = await pixelsOf(canvas, x - box.x, y - box.y, 1);
      return { red, green, blue, alpha };
    },
  };
}

/** Part of a row of a canvas, four numbers a pixel. It reads a copy: reading the canvas itself draws a warning. */
export function pixelsOf(canvas, x, y, width) {
  return canvas.evaluate(
    (element, [x, y, width]) => {
      const copy = new OffscreenCanvas(element.width, element.height).getContext('2d');
      copy.drawImage(element, 0, 0);
      return [...copy.getImageData(x, y, width, 1).data];
    },
    [x, y, width],
  );
}

export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}
