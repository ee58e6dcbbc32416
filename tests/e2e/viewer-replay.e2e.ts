import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { op, readSessionHeader, replay } from 'rx-spatial';
import * as solid from 'rx-spatial/3d';
import { expect, it } from 'vitest';
import { fanAt, longSession, recorded, runnerAt } from '../examples/viewer/sessions.ts';
import {
  cameraOf,
  fact,
  factOf,
  nextPicture,
  pixelsOf,
  press,
  root,
  rowsOf,
  seek,
  textIn,
  useReplay,
  useViewer,
} from './viewer-support.ts';

const open = useViewer();
const opened = useReplay(open);
const alertOf = (page) => textIn(page.getByRole('alert', { includeHidden: true }));
const choose = (page, name, bytes) =>
  page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });
const disc = (id, x, more = {}) => ({ id, shape: { type: 'circle', radius: 1 }, position: { x, y: 0 }, ...more });

/** The ball rolls a tenth a tick. It touches the post from tick 60 to tick 100, and the post is hit on tick 30. */
const short = recorded(
  120,
  (tick) => [
    op.set('ball', { position: { x: tick / 10, y: 0 }, data: { laps: tick } }),
    ...(tick === 30
      ? [op.cast('swing', { origin: { x: 8, y: 3 }, direction: { x: 0, y: -1 }, angle: 0.5, radius: 3 })]
      : []),
    ...(tick === 45 ? [op.cast('whiff', fanAt(20, 0, 1))] : []),
    ...(tick === 110 ? [op.remove('post')] : []),
  ],
  { initial: [disc('ball', 0), disc('post', 8)], meta: { title: 'Short' } },
);

it('opens each bundled session, and ends where the library does', async () => {
  const page = await open('replay');
  const names = readdirSync(`${root}/../sessions`).filter((name) => name.endsWith('.jsonl'));
  expect(await page.getByLabel('Session').locator('option').allTextContents()).toEqual(names);
  for (const name of names) {
    const lines = readFileSync(`${root}/../sessions/${name}`, 'utf8').split('\n');
    let last;
    (readSessionHeader(lines[0]).dimension === 3 ? solid.replay : replay)(lines).subscribe((frame) => (last = frame));
    await page.getByLabel('Session').selectOption(name);
    await seek(page, last.tick);
    await fact(page, 'Entities').toBe(last.size.toLocaleString('en'));
    await alertOf(page).toBe('');
  }
});

it('plays, pauses, steps, scrubs and changes speed', async () => {
  const page = await opened(short);
  await textIn(page.locator('h2')).toBe('Short');
  await press(page, 'Step forward');
  await fact(page, 'Tick').toBe('2');
  await page.keyboard.press('Shift+ArrowRight');
  await press(page, 'Step back');
  await fact(page, 'Tick').toBe('11');
  await page.getByLabel('Tick', { exact: true }).selectText();
  await page.keyboard.type('70');
  await page.keyboard.press('Enter');
  await fact(page, 'Contacts').toBe('1');

  const { x, y, width } = await page.getByLabel('Timeline').boundingBox();
  await page.mouse.move(x + width / 2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x - 20, y + 10, { steps: 4 });
  await page.mouse.up();
  await fact(page, 'Tick').toBe('1');

  // At a tenth of 30 ticks a second, the clock bounds how far it can get.
  await page.getByLabel('Speed').selectOption('0.1');
  const started = Date.now();
  await press(page, 'Play');
  await fact(page, 'Tick').not.toBe('1');
  await press(page, 'Pause');
  await nextPicture(page);
  const paused = await factOf(page, 'Tick');
  expect(Number(paused)).toBeLessThan(2 + (3 * (Date.now() - started)) / 1000);
  await page.getByLabel('Speed').selectOption('16');
  await nextPicture(page);
  expect(await factOf(page, 'Tick')).toBe(paused);
  await press(page, 'Play');
  await fact(page, 'Tick').toBe('120');
});

it('plays by Space after a click on any control, but leaves Space to one that was tabbed to', async () => {
  const page = await opened(short);
  await page.getByLabel('Speed').selectOption('0.1');
  const controls = [
    '.event > button >> nth=2',
    '[aria-label="Step forward"]',
    '.choice button >> nth=0',
    '[type=checkbox]',
  ];
  for (const control of controls) {
    await page.locator(control).click();
    await page.keyboard.press('Space');
    await textIn(page.locator('.play')).toBe('Pause');
    await page.keyboard.press('Space');
    await textIn(page.locator('.play')).toBe('Play');
  }
  expect(await page.getByLabel('y up').isChecked()).toBe(true);
  await seek(page, 50);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await fact(page, 'Tick').toBe('49');
});

it('keeps opened files, and their ticks, through other tabs and other sessions', async () => {
  const page = await opened(short);
  await seek(page, 70);
  await page.getByRole('link', { name: 'Contacts' }).click();
  await textIn(page.locator('h2')).toBe('Contacts');
  await page.getByRole('link', { name: 'Replay' }).click();
  await textIn(page.locator('h2')).toBe('Short');
  await fact(page, 'Tick').toBe('70');

  await page.getByLabel('Session').selectOption('arena.jsonl');
  await textIn(page.locator('h2')).toBe('Arena');
  await choose(page, 'dropped.jsonl', gzipSync(short.join('\n').replace('Short', 'Packed')));
  await textIn(page.locator('h2')).toBe('Packed');
  await alertOf(page).toBe('');
  await page.getByLabel('Session').selectOption('dropped.jsonl');
  await textIn(page.locator('h2')).toBe('Short');
  await fact(page, 'Tick').toBe('70');
});

it("goes to an event's tick from the list and from its mark", async () => {
  const page = await opened(short);
  await rowsOf(page).toEqual([
    '30hitswing → post',
    '45misswhiff',
    '60beginball × post',
    '101endball × post (separated)',
    '110removepost',
  ]);
  await page.locator('.event .tick').nth(3).click();
  await fact(page, 'Tick').toBe('101');

  const timeline = page.getByLabel('Timeline');
  for (const [y, tick] of [
    [8, '30'],
    [24, '45'],
    [40, '60'],
  ]) {
    const x = Math.floor((await pixelsOf(page.locator('.track canvas'), 0, y, 800)).findIndex(Boolean) / 4);
    await timeline.click({ position: { x: x + 4, y } });
    await fact(page, 'Tick').toBe(tick);
  }
});

it("shows a clicked entity's state and events, also after a pan and a zoom", async () => {
  const page = await opened(short);
  await seek(page, 70);
  const fitted = await cameraOf(page);
  expect((await fitted.colorAt([6.3, 0.3])).alpha).toBeGreaterThan(0);
  expect((await fitted.colorAt([3, 0])).alpha).toBe(0);
  await fitted.drag([2, 2], [1, 1]);
  await page.mouse.wheel(0, 200);
  await nextPicture(page);
  const camera = await cameraOf(page);
  expect(camera.scales[0]).toBeLessThan(0.9 * fitted.scales[0]);
  expect(camera.toScreen([2, 2])[0]).toBeCloseTo(fitted.toScreen([1, 1])[0], -1);

  await camera.click([6.3, 0]);
  await fact(page, 'position').toBe('(7.000, 0.000)');
  await fact(page, 'data').toBe('{"laps":70}');
  await fact(page, 'touching').toBe('post');
  expect(await page.locator('.events .tick').allTextContents()).toEqual(['60', '101']);
  await camera.click([8.7, 0]);
  await seek(page, 115);
  await textIn(page.getByRole('region', { name: 'Entity' })).toContain('post is not in the world');
  await page.getByLabel('y up').check();
  expect((await cameraOf(page)).scales[1]).toBeCloseTo(-fitted.scales[1], 0);
});

it('seeks anywhere in 10,000 ticks', async () => {
  const page = await opened(longSession(10_000, 20));
  await seek(page, 5050);
  await (await cameraOf(page)).click(Object.values(runnerAt(5050)));
  for (const tick of [10_000, 1, 7777, 7776, 2500, 9999]) {
    await seek(page, tick);
    const { x, y } = runnerAt(tick);
    expect(await factOf(page, 'position')).toBe(`(${x.toFixed(3)}, ${y.toFixed(3)})`);
  }
  await press(page, 'Deselect');
  await textIn(page.locator('.events')).toContain('10000hitswing → post');
});

it('shows a 3D session from above', async () => {
  const pole = { id: 'pole', shape: { type: 'box', width: 1, height: 9, depth: 2 }, position: { x: 4, y: 1, z: 3 } };
  const ball = { id: 'ball', shape: { type: 'sphere', radius: 1 }, position: { x: 0, y: 7, z: -3 } };
  const cone = { origin: { x: 0, y: 0, z: 3 }, direction: { x: 1, y: 0, z: 0 }, angle: 0.6, radius: 4 };
  const page = await opened(
    recorded(3, () => solid.op.cast('beam', cone), { world: solid.spatialWorld, initial: [pole, ball] }),
  );
  await textIn(page.locator('.events')).toContain('beam → pole');
  const camera = await cameraOf(page);
  const drawn = await Promise.all(
    [
      [4, 3.8],
      [0, -3],
      [2, 3],
      [4, 0],
    ].map(camera.colorAt),
  );
  expect(drawn.map(({ alpha }) => alpha > 0)).toEqual([true, true, true, false]);
  await camera.click([0, -3]);
  await fact(page, 'position').toBe('(0.000, 7.000, -3.000)');
  await press(page, 'From +z');
  await (await cameraOf(page)).click([4, 3]);
  await fact(page, 'position').toBe('(4.000, 1.000, 3.000)');
});

it.each([0, 1e-300, 1e15])('shows a world of two points that lie %d apart', async (x) => {
  const page = await opened(
    recorded(1, () => [], { initial: [0, x].map((at, id) => disc(id, at, { shape: { type: 'point' } })) }),
  );
  await fact(page, 'Entities').toBe('2');
  expect((await cameraOf(page)).scales[0]).toBeGreaterThan(0);
});

it('names what a bad file is, or its line, and shows the ticks before it', async () => {
  const page = await open('replay');
  const changed = (index, change) => short.with(index, change(short[index])).join('\n');
  const files = [
    ['', /cannot be opened: line 1: the session is empty/],
    ['\n\nhello', /cannot be opened: line 3: /],
    ['id,x,y\n1,2,3', /not a session, but a table.*npm run convert/],
    ['{\\rtf1\\ansi hello}', /not a session, but an RTF document/],
    [gzipSync(short.join('\n')).subarray(0, -4), /gzip file is cut off/],
    [changed(0, (line) => line.replace(/"version":\d+/, '"version":9')), /line 1: .*version 9/],
    [changed(0, (line) => line.replace('"title":"Short"', '"grid":{"width":-1}')), /flow field .* grid.width/],
    [
      changed(0, (line) => line.replace('"title":"Short"', '"grid":{"width":4000,"height":4000}')),
      /up to 262,144 cells/,
    ],
    [changed(40, (line) => line.replace('4.1', '"far"')), /ticks 1 to 40 .*line 41: .*position/],
    [changed(50, (line) => line.replace('5.1', '5.2')), /ticks 1 to 50 .*line 51: .*differs/],
    [short.join('\n').slice(0, -20), /ticks 1 to 119 .*line 120: .*torn/],
  ];
  for (const [text, message] of files) {
    await choose(page, 'bad.jsonl', text);
    await alertOf(page).toMatch(message);
  }
  await seek(page, 119);
});

it('shows ids, data, titles and faults as text', async () => {
  const markup = '<img src=x onerror=console.error(1)><b>bold</b>';
  const fan = { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: 1, radius: 1 };
  const lines = recorded(2, () => op.cast(markup, fan), {
    initial: [disc(markup, 0, { data: markup }), disc(1, 5), disc('1', 6)],
    meta: { title: markup, layers: { [markup]: 1 } },
  });
  const page = await opened([...lines, markup]);
  await (await cameraOf(page)).click([0, 0]);
  await fact(page, 'data').toBe(`"${markup}"`);
  for (const part of ['h2', '.name', '.events', '[role=alert]']) await textIn(page.locator(part)).toContain(markup);
  await textIn(page.locator('.legend')).toContain('<img');
  expect(await page.locator('main img, main b').count()).toBe(0);
  await press(page, 'Deselect');
  await textIn(page.locator('.events')).toContain('1 × "1"');
});
