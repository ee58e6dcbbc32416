import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser, openPage } from './browser.ts';
import { enter, startArena, until, walkTo } from './server-support.ts';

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

  const middle = () =>
    page.evaluate(() => {
      const canvas = document.querySelector('canvas');
      return [...canvas.getContext('2d').getImageData(canvas.width / 2 + 6, canvas.height / 2, 1, 1).data];
    });
  await expect.poll(middle).toEqual([0x5e, 0xea, 0xd4, 255]);

  await arena.stop();
  await expect.poll(() => page.locator('#notice').innerText()).toContain('The match is over.');
  expect(problems).toEqual([]);
});
