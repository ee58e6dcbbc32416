import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ENTRY_POINTS } from '../../scripts/entry-points.ts';
import { scratchFolder } from '../support/commands.ts';
import { useBrowser } from './browser.ts';

const { write } = scratchFolder();
const open = useBrowser();

const PAGE = `<!doctype html>
<script src="${new URL('../../dist/rx-spatial.min.js', import.meta.url)}"></script>
<script>
  const { contacts, createWorld, op, rxjs, snapshots } = rxSpatial;
  const ball = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 }, data: { hp: 1 } };
  const world = createWorld({ initial: [{ id: 'a', ...ball }, { id: 'b', ...ball }] });
  world.frames$.pipe(snapshots()).subscribe();
  world.frames$.pipe(contacts(), rxjs.map(({ type, a }) => type + a.data.hp)).subscribe((text) => (document.title = text));
  world.connect(rxjs.of(op.edit('a', (data) => data.hp++)), rxjs.timer(1));
</script>`;

test('a page with no bundler and no server runs a world, and has every entry point', async () => {
  const page = await open(pathToFileURL(write('page.html', PAGE)).href);
  await expect.poll(() => page.title()).toBe('begin2');
  for (const { specifier, name } of ENTRY_POINTS) {
    const member = { index: '', geometry: '', '3d': '.threeD' }[name] ?? `.${name}`;
    const names = Object.keys(await import(specifier));
    expect(await page.evaluate(`Object.keys(rxSpatial${member})`)).toEqual(expect.arrayContaining(names));
  }
  const map = '<map tilewidth="8" tileheight="8"><objectgroup><object id="1" x="3"/></objectgroup></map>';
  const level = await page.evaluate((text) => globalThis.rxSpatial.tiled.loadTiled('map', { read: () => text }), map);
  expect(level.initial).toMatchObject([{ position: { x: 3, y: 0 } }]);
});
