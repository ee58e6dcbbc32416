import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser, openPage } from './browser.ts';
import { duel, enter, enterTwo, finish, startArena, until, walkTo } from './server-support.ts';
import { drop, pixelsOf, textIn, useViewer } from './viewer-support.ts';

const openViewer = useViewer();

it("walks, swings and hits from the example server's page", async () => {
  const arena = await startArena();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const target = await enter(arena, { name: '<i>target</i>' });
  const { page, problems } = await openPage(browser, `${arena.url}/?name=visitor`);
  await expect.poll(() => page.locator('#board li').allTextContents()).toEqual(['visitor0', '<i>target</i>0']);

  const visitor = () => [...target.scene.players.values()].find(({ name }) => name === 'visitor');
  await page.keyboard.down('a');
  await until(() => visitor().position.x < 2.5);
  await page.keyboard.up('a');
  await until(async () => {
    await walkTo(target, visitor().position.x - 1.5, 0);
    await page.mouse.click(100, 400);
    return target.self().health < 100;
  });
  const hit = target.swings.find(({ hits }) => hits.includes(target.id));
  expect(hit.at).toBeLessThan(hit.tick);

  const middle = () => pixelsOf(page.locator('canvas'), 646, 400, 1);
  await expect.poll(middle).toEqual([0x5e, 0xea, 0xd4, 255]);

  await arena.stop();
  await expect.poll(() => page.locator('#notice').innerText()).toContain('The match is over.');
  expect(problems).toEqual([]);
});

it("shows a match's recording in the viewer, with its hits", async () => {
  const arena = await startArena();
  const [left, right] = await enterTwo(arena);
  await duel(left, right);
  const { text } = await finish(arena, left, right);

  const page = await openViewer('shapes', { reducedMotion: 'reduce' });
  await drop(page, 'match.jsonl', text);
  await textIn(page.locator('h2')).toBe(`Arena ${left.room.roomId}`);
  const rows = left.swings.flatMap(({ tick, by, hits }) =>
    hits.map((id) => expect.stringMatching(`^${tick}hit.*${by} → ${id}$`)),
  );
  await expect.poll(() => page.locator('.events button').allTextContents()).toEqual(expect.arrayContaining(rows));
});
