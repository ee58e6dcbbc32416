import { readFileSync } from 'node:fs';
import { replay, sectorHits } from 'rx-spatial';
import { lastValueFrom, toArray } from 'rxjs';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { downloadOf, lineAfter, logOf, tap } from './playground-support.ts';
import { cameraOf, fact, factOf, press, root, textIn, useViewer } from './viewer-support.ts';

const open = useViewer();

it('hits what the fan sees, by either rule of cover', async () => {
  const page = await open('fan');
  const camera = await cameraOf(page);
  const swingAt = async (point) => {
    const line = await lineAfter(page, () => camera.click(point));
    return ['bold', 'peeker', 'shy'].filter((id) => line.includes(id));
  };
  // Within a step of the hero, so that a slow click cannot start a walk.
  const [east, west] = [
    [-8.2, 0],
    [-9.8, 0],
  ];
  expect(await swingAt(east)).toEqual(['bold', 'peeker']);
  expect((await camera.colorAt([-4, 2])).red).toBeGreaterThan(200);
  expect((await camera.colorAt([2, 0])).red).toBeLessThan(150);
  await press(page, 'Centre only');
  expect(await swingAt(east)).toEqual(['bold']);
  expect(await swingAt(west)).toEqual([]);
  await page.getByLabel('Opening').fill('360');
  await fact(page, 'Opening').toBe('360°');
  expect(await swingAt(west)).toEqual(['bold']);
});

it('shows the normal and depth of shapes as they are dragged and turned', async () => {
  const page = await open('shapes');
  const camera = await cameraOf(page);
  await fact(page, 'Contacts').toBe('2');
  expect(await lineAfter(page, () => camera.drag([6, -0.4], [6, 4.5]))).toContain('end capsule × pentagon');
  await fact(page, 'Deepest').toBe('0.750');
  await fact(page, 'Its normal').toBe('(0.00, 1.00)');
  // A quarter turn of the 4 x 3 box takes its side half a unit further into the circle.
  await camera.drag([-2.3, -3], [-5, -6.5]);
  await expect.poll(async () => Number(await factOf(page, 'Deepest'))).toBeCloseTo(1.25, 1);
  await camera.drag([-5, 0.3], [-6, 3]);
  await fact(page, 'Contacts').toBe('0');
});

it.each(['Squares', 'Hexes'])('repairs the field as it is painted, and the crowd arrives, on %s', async (layout) => {
  const page = await open('crowd');
  await press(page, layout);
  const camera = await cameraOf(page);
  const costAfter = async (act) => Number((await lineAfter(page, act)).match(/costs (.*)/)?.[1] ?? Infinity);
  const paint = async (tool, from, to) => {
    await press(page, tool);
    return costAfter(() => camera.drag(from, to));
  };
  await textIn(logOf(page)).toContain('crossing costs');
  const clear = await costAfter(() => press(page, 'Clear'));
  expect(await paint('Swamp', [20.4, 0.2], [20.4, 26.8])).toBeGreaterThan(clear + 2);
  expect(await paint('Wall', [25.4, 0.2], [25.4, 26.8])).toBe(Infinity);
  expect(await paint('Erase', [25.4, 11], [25.4, 16])).toBeLessThan(Infinity);
  expect(await paint('Goal', [6.4, 13.5], [6.5, 13.5])).toBeLessThan(7);
  const arrived = Number(await factOf(page, 'Arrived'));
  await expect.poll(async () => Number(await factOf(page, 'Arrived'))).toBeGreaterThan(arrived + 10);
});

it('runs 10,000 bodies, and shows the time per tick', async () => {
  const page = await open('swarm');
  await fact(page, 'Bodies').toBe('10,000');
  await textIn(logOf(page)).toMatch(/tick 31: [1-9]\d* began, [1-9]\d* ended/);
  expect(Number.parseFloat(await factOf(page, 'Time per tick'))).toBeGreaterThan(0);
  await press(page, '1,000');
  await fact(page, 'Bodies').toBe('1,000');
  expect(await page.getByRole('group', { name: 'Variant' }).textContent()).toBe('1,00010,00050,000');
  expect(await page.locator('h2').textContent()).not.toMatch(/\d/);
});

it('shows beside each scene the file that drives it, and fits a phone', async () => {
  const page = await open('', { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true });
  for (const id of ['shapes', 'crowd', 'platformer', 'swarm', 'fan', 'replay']) {
    await tap(page.locator(`nav [href="#${id}"]`));
    if (id === 'replay') await page.getByLabel('Timeline').waitFor();
    else {
      await textIn(page.locator('code')).toContain(`function ${id}Pipeline`);
      expect(readFileSync(`${root}/pipelines/${id}.ts`, 'utf8')).toContain(await page.locator('code').textContent());
    }
    const overflowOf = (element) => element.scrollWidth - element.clientWidth;
    for (const part of ['html', 'nav']) expect(await page.locator(part).evaluate(overflowOf)).toBe(0);
  }
});

it('saves a live scene as a session that replays to the same hits', async () => {
  const page = await open('fan');
  const camera = await cameraOf(page);
  await press(page, 'Record');
  const line = await lineAfter(page, () => camera.click([-8.2, 0]));
  await press(page, 'Stop');
  const saved = await downloadOf(page, () => press(page, 'Save session'));
  const [{ tick, hits }] = await lastValueFrom(replay(saved).pipe(sectorHits(), toArray()));
  expect(`tick ${tick}: hit ${hits.map(({ entity }) => entity.id).join(', ')}`).toBe(line);

  await press(page, 'Replay it');
  await press(page, 'Casts');
  await textIn(page.locator('.events')).toContain(`${tick}hitswing by hero`);
  await textIn(page.getByRole('alert', { includeHidden: true })).toBe('');
});

it.each(['shapes', 'crowd', 'platformer', 'swarm'])(
  'replays a recording of the %s scene without a fault',
  async (id) => {
    const page = await open(id);
    await press(page, 'Record');
    await textIn(page.locator('.bar')).toMatch(/(\d\d|[3-9]) ticks/);
    await press(page, 'Stop');
    await press(page, 'Replay it');
    await fact(page, 'Tick').toMatch(/\d/);
    await textIn(page.getByRole('alert', { includeHidden: true })).toBe('');
    expect(await page.getByLabel('Flow field').count()).toBe(id === 'crowd' ? 1 : 0);
  },
);

it('runs from source on the development server, on loopback', async () => {
  const server = await createServer({ root, logLevel: 'error', server: { port: 0, watch: null } });
  onTestFinished(() => server.close());
  await server.listen();
  expect(server.httpServer.address().address).toBe('127.0.0.1');
  const page = await open('replay', {}, server.resolvedUrls.local[0]);
  await fact(page, 'Entities').toMatch(/[1-9]/);
});
