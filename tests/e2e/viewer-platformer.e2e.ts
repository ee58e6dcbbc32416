import { expect, it } from 'vitest';
import { BROWSER } from './browser.ts';
import { fingersOn, logOf, noticeOf } from './playground-support.ts';
import { drop, fact, factOf, textIn, useViewer } from './viewer-support.ts';

const open = useViewer();
const placeOf = async (page) => (await factOf(page, 'Position')).slice(1, -1).split(',').map(Number);
const along = (page, axis) => expect.poll(async () => (await placeOf(page))[axis], { timeout: 90_000 });

it('runs over the hill and the stairs without a jump, and rides the lift', async () => {
  const page = await open('platformer');
  await fact(page, 'Standing on').toContain('wall');
  await page.keyboard.down('ArrowRight');
  await along(page, 0).toBeGreaterThan(520);
  await page.keyboard.up('ArrowRight');
  await along(page, 1).toBeLessThan(150);
  await fact(page, 'Standing on').toBe('object:2');
});

it('jumps up through a ledge, and drops back through it', async () => {
  const page = await open('platformer');
  await fact(page, 'Position').toBe('(56, 265)');
  await page.keyboard.down('Space');
  await along(page, 1).toBeLessThan(260);
  await page.keyboard.up('Space');
  await fact(page, 'Position').toBe('(56, 201)');
  await fact(page, 'Standing on').toContain('tile:3,13');
  await page.keyboard.down('ArrowDown');
  await fact(page, 'Position').toBe('(56, 265)');
});

it.skipIf(BROWSER === 'firefox')('runs and jumps under two fingers', async () => {
  const page = await open('platformer', { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true });
  await fact(page, 'Position').toBe('(56, 265)');
  const middleOf = async (name) => {
    const { x, y, width, height } = await page.getByRole('button', { name, exact: true }).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const [left, jump] = [await middleOf('Left'), await middleOf('Jump')];
  const touch = await fingersOn(page);
  await touch('touchStart', left);
  await along(page, 0).toBe(22);
  await touch('touchStart', left, jump);
  await along(page, 1).toBeLessThan(240);
  await touch('touchEnd');
  await fact(page, 'Position').toBe('(22, 265)');
});

it('loads a dropped map, and asks for the tileset that it lacks', async () => {
  const page = await open('platformer');
  await fact(page, 'Standing on').toContain('wall');
  const map = `<map orientation="orthogonal" width="3" height="3" tilewidth="40" tileheight="40">
    <tileset firstgid="1" source="../sets/rock.tsx"/>
    <layer id="1" name="Backdrop"><data encoding="csv">1,1,1, 1,1,1, 1,1,1</data></layer>
    <layer id="2" name="Rock"><data encoding="csv">0,0,0, 0,0,0, 1,1,1</data></layer></map>`;
  await drop(page, 'cave.tmx', map);
  await textIn(noticeOf(page)).toContain('rock.tsx');
  await drop(page, 'rock.tsx', '<tileset name="rock" tilewidth="40" tileheight="40" tilecount="1"/>');
  await fact(page, 'Position').toBe('(20, 62)');
  expect(await noticeOf(page).textContent()).toBe('');
  await page.getByLabel('Rock').uncheck();
  await textIn(logOf(page)).toContain('fell off');
});
