import { describe, expect, it } from 'vitest';
import { BROWSER } from './browser.ts';
import { doubleClick, fingersOn, lastLine, lineAfter, logOf, noticeOf } from './playground-support.ts';
import { cameraOf, fact, factOf, nextPicture, press, textIn, useViewer } from './viewer-support.ts';

const open = useViewer();
const focused = (page) => page.evaluate('document.activeElement.textContent');

async function pressKeys(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

describe('the Crowd scene', () => {
  it('selects by a drag or a click, and sends the selection where it is told', async () => {
    const page = await open('crowd');
    const camera = await cameraOf(page);
    await fact(page, 'Selected').toBe('30');
    await camera.click([3, 1.5]);
    await fact(page, 'Selected').toBe('20');
    await camera.drag([11, 21.5], [16.5, 26.5]);
    await fact(page, 'Selected').toBe('4');
    await camera.click([13.5, 17]);
    await expect
      .poll(
        async () => {
          await camera.drag([10.5, 13], [17.5, 21]);
          await nextPicture(page);
          return factOf(page, 'Selected');
        },
        { timeout: 90_000 },
      )
      .toBe('4');
    await camera.drag([11, 21.5], [16.5, 26.5]);
    await fact(page, 'Selected').toBe('0');
  });

  it('says that the goal is sealed exactly when it is, on hexes too', async () => {
    const page = await open('crowd');
    await press(page, 'Hexes');
    await press(page, 'Wall');
    const camera = await cameraOf(page);
    await textIn(logOf(page)).toContain('crossing costs');
    expect(await lineAfter(page, () => camera.click([0.6, 13.5]))).toContain('crossing costs');
    for (const turn of [0, 1, 2, 3, 4, 5]) {
      expect(await noticeOf(page).textContent()).toBe('');
      await lineAfter(page, () =>
        camera.click([32.75 + Math.cos((turn * Math.PI) / 3), 13.5 + Math.sin((turn * Math.PI) / 3)]),
      );
    }
    await textIn(noticeOf(page)).toBe('The goal is sealed off.');
    await press(page, 'Command');
    await camera.click([32.75, 13.5]);
    await textIn(noticeOf(page)).toContain('30 units have no way');
  });
});

describe('a recording', () => {
  const rows = (page) => page.locator('.recordings li');
  const recordSome = async (page) => {
    await press(page, 'Record');
    await textIn(page.locator('.bar')).toMatch(/(\d\d|[3-9]) ticks/);
  };

  it('survives a double click, a replay, another recording and a change of layout', async () => {
    const page = await open('crowd');
    await recordSome(page);
    await doubleClick(page.getByRole('button', { name: 'Stop' }));
    const first = await rows(page).textContent();
    expect(first).toContain('Not saved');
    await press(page, 'Replay it');
    await fact(page, 'Tick').toMatch(/\d/);
    await page.evaluate('history.back()');
    await textIn(rows(page).last()).toBe(first);
    // A browser that takes the double click for two single ones has made a second recording.
    const kept = await rows(page).count();

    await textIn(logOf(page)).toContain('crossing costs');
    const cleared = await lineAfter(page, () => press(page, 'Clear'));
    await recordSome(page);
    await press(page, 'Squares');
    await nextPicture(page);
    expect([await lastLine(page), await rows(page).count()]).toEqual([cleared, kept]);
    await press(page, 'Hexes');
    await expect.poll(() => rows(page).count()).toBe(kept + 1);

    const warnsOnLeaving = () => page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))");
    expect(await warnsOnLeaving()).toBe(true);
    for (let left = kept; left >= 0; left--) await page.getByRole('button', { name: 'Discard' }).first().click();
    expect(await warnsOnLeaving()).toBe(false);
  });

  it('says so when it stops at its limit', async () => {
    const page = await open('swarm');
    await press(page, 'Record');
    await expect
      .poll(() => page.locator('.bar').textContent(), { timeout: 100_000 })
      .toContain('Stopped at the limit of 50 MB');
    await textIn(rows(page)).toContain('Stopped at the limit');
  });
});

describe('the keyboard', () => {
  it('aims and swings the fan', async () => {
    const page = await open('fan');
    await nextPicture(page);
    expect(await lineAfter(page, () => pressKeys(page, 'ArrowRight', 'Space'))).toContain('bold');
  });

  it('drags a shape', async () => {
    const page = await open('shapes');
    await fact(page, 'Contacts').toBe('2');
    // From the middle of the stage to the circle, and away with it.
    await pressKeys(page, ...new Array(4).fill('Shift+ArrowLeft'));
    const line = await lineAfter(page, async () => {
      await page.keyboard.down('Space');
      await pressKeys(page, 'Shift+ArrowDown');
      await page.keyboard.up('Space');
    });
    expect(line).toContain('end box × circle');
  });

  it('paints, and zooms', async () => {
    const page = await open('crowd');
    await page.getByRole('button', { name: 'Wall' }).press('Enter');
    await textIn(logOf(page)).toContain('crossing costs');
    await page.getByRole('img', { name: 'The world' }).focus();
    expect(await lineAfter(page, () => pressKeys(page, 'Enter'))).toContain('new field');
    await page.locator('nav [href="#swarm"]').press('Enter');
    await fact(page, 'Bodies').toBe('10,000');
    const before = await cameraOf(page);
    await pressKeys(page, '+', '+');
    expect((await cameraOf(page)).scales[0]).toBeGreaterThan(1.5 * before.scales[0]);
  });

  it('keeps the focus on Record, Stop and Hexes', async () => {
    const page = await open('crowd');
    await page.getByRole('button', { name: 'Record' }).press('Enter');
    expect(await focused(page)).toBe('Stop');
    await page.keyboard.press('Enter');
    expect(await focused(page)).toBe('Record');
    await page.getByRole('button', { name: 'Hexes' }).press('Enter');
    await nextPicture(page);
    expect(await focused(page)).toBe('Hexes');
  });
});

describe('a small screen', () => {
  it('shows every tab, and the whole list of hits', async () => {
    const page = await open('fan', { viewport: { width: 320, height: 640 } });
    for (const tab of await page.locator('nav a').all()) {
      const { x, width } = await tab.boundingBox();
      expect(x + width).toBeLessThanOrEqual(320);
    }
    await page.getByLabel('Opening').fill('360');
    const camera = await cameraOf(page);
    expect((await lineAfter(page, () => camera.click([-8.4, 0]))).length).toBeGreaterThan(60);
    const hidden = (log) => [log.scrollWidth - log.clientWidth, log.scrollHeight - log.clientHeight];
    expect(await logOf(page).evaluate(hidden)).toEqual([0, 0]);
  });

  it('keeps the labels of contacts whole and apart', async () => {
    const page = await open('shapes', { viewport: { width: 390, height: 740 } });
    await fact(page, 'Contacts').toBe('2');
    const boxes = await page.evaluate(async () => {
      const written = new Map();
      const { prototype } = CanvasRenderingContext2D;
      const { fillText } = prototype;
      prototype.fillText = function (text, x, y, ...rest) {
        written.set(text, { left: x, right: x + this.measureText(text).width, y });
        fillText.call(this, text, x, y, ...rest);
      };
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      return [...written.values()];
    });
    const [a, b] = boxes;
    expect(boxes.map(({ left, right }) => left >= 0 && right <= 390)).toEqual([true, true]);
    expect(a.right <= b.left || b.right <= a.left || Math.abs(a.y - b.y) >= 12).toBe(true);
  });

  it.skipIf(BROWSER === 'firefox').each([0, 600])(
    'paints nothing by a pinch whose fingers land %i ms apart',
    async (delay) => {
      const page = await open('crowd', { hasTouch: true });
      await press(page, 'Wall');
      const before = await cameraOf(page);
      const touch = await fingersOn(page);
      const costOf = (line) => line.split('costs ')[1];
      await textIn(logOf(page)).toContain('crossing costs');
      const cost = costOf(await lastLine(page));
      // A wall on the goal would seal it.
      const [goal, beside] = [
        [32.5, 13.5],
        [30.5, 13.5],
      ].map(before.toScreen);
      await touch('touchStart', goal);
      await page.waitForTimeout(delay);
      await touch('touchStart', goal, beside);
      await touch(
        'touchMove',
        ...[
          [34.5, 13.5],
          [28.5, 13.5],
        ].map(before.toScreen),
      );
      await touch('touchEnd');
      expect((await cameraOf(page)).scales[0]).toBeGreaterThan(2 * before.scales[0]);
      await expect.poll(async () => costOf(await lastLine(page))).toBe(cost);
      await press(page, 'Fit');
      await page.touchscreen.tap(...goal);
      await textIn(noticeOf(page)).toContain('sealed');
    },
  );
});

describe('the controls', () => {
  it('show their names and values', async () => {
    const page = await open('fan');
    await page.getByLabel('Range').fill('12');
    await textIn(page.locator('.bar')).toMatch(/Opening80°Range12CoverAny part/);
  });

  it('keep a shape where it can be had back', async () => {
    const page = await open('shapes');
    const camera = await cameraOf(page);
    await fact(page, 'Contacts').toBe('2');
    await lineAfter(page, () => camera.drag([-5, 0], [16, 4]));
    expect(await lineAfter(page, () => camera.drag([8, 3.3], [-5.5, -0.7]))).toContain('begin box × circle');
  });
});
