// The viewer's account of a cast must be the library's.
import { readFileSync } from 'node:fs';
import { op, replay, sectorHits } from 'rx-spatial';
import { describe, expect, it } from 'vitest';
import { MAX_REWIND } from '../../examples/server/shared/rules.ts';
import { disc, fanAt, recorded } from '../examples/viewer/sessions.ts';
import { enterTwo, finish, startArena, swing, until, walkTo } from './server-support.ts';
import { cameraOf, fact, press, root, rowsOf, seek, textIn, useReplay } from './viewer-support.ts';

const opened = useReplay();

const pickRow = (page, name) => page.getByRole('button', { name }).click();
const isLit = ({ red, blue, alpha }) => alpha > 180 && red > 2 * blue;

/** What the card says of each entity, by its name. */
const verdictsOf = (page) =>
  page
    .locator('.verdicts li')
    .evaluateAll((rows) =>
      Object.fromEntries(rows.map(({ firstChild, lastChild }) => [firstChild.textContent, lastChild.textContent])),
    );

describe('a rewound cast', () => {
  /** The runner crosses both fans: the first at tick 18, and the second at tick 26. */
  const crossing = recorded(
    30,
    (tick) => [
      op.set('runner', { position: { x: 2, y: tick - 18 } }),
      op.set('door', { position: { x: 1, y: tick < 20 ? 8 : 12 } }),
      ...(tick === 26
        ? [
            op.add('latecomer', disc('latecomer', 3, 9)),
            op.cast('early', fanAt(0, 0, 4), { at: 18 }),
            op.cast('late', fanAt(0, 8, 4), { at: 18, mask: 1, blockedBy: 2 }),
            op.cast('stale', fanAt(0, 0, 4), { at: 3 }),
          ]
        : []),
    ],
    { history: 10, initial: [disc('runner', 2, -18), { ...disc('door', 1, 8, 0.25), layer: 2 }] },
  );

  it('shows its targets and cover as they were judged, and the present as a ghost', async () => {
    const page = await opened(crossing);
    await pickRow(page, 'hit: early → runner');
    await textIn(page.locator('.timing')).toBe('Cast at tick 26, and judged at tick 18.');
    await textIn(page.locator('.caption')).toBe('Solid: tick 18, as judged. Dashed: tick 26.');
    const hit = await cameraOf(page);
    expect(isLit(await hit.colorAt([2.2, 0]))).toBe(true);
    expect((await hit.colorAt([2.2, 8])).alpha).toBe(0);

    await pickRow(page, 'miss: late');
    expect(await verdictsOf(page)).toMatchObject({
      runner: expect.stringMatching(/^out of range by 3.75; outside the angle/),
      latecomer: 'not in the world at tick 18: it was added at tick 26',
    });
    const miss = await cameraOf(page);
    // The runner is there now, but the door's shadow was there then.
    expect((await miss.colorAt([2.2, 8.1])).alpha).toBe(0);
    expect((await miss.colorAt([2, 6.5])).alpha).toBeGreaterThan(0);
    await miss.click([2, 8]);
    await textIn(page.getByRole('region', { name: 'Entity' }).locator('.name')).toBe('runner');

    await pickRow(page, 'stale');
    await textIn(page.locator('.timing')).toMatch(
      /judged at tick 16. It asked for tick 3, and was clamped: .* history is 10/,
    );
  });

  it('lights its target where it was hit, also among other casts', async () => {
    const page = await opened(crossing);
    await seek(page, 26);
    const camera = await cameraOf(page);
    expect([isLit(await camera.colorAt([2.2, 0])), isLit(await camera.colorAt([2.2, 8]))]).toEqual([true, false]);
  });

  it("is judged as the real server's live sectorHits judged it", async () => {
    const arena = await startArena();
    const [left, right] = await enterTwo(arena);
    await walkTo(left, 1.5, 0);
    await swing(left, 0, left.scene.tick - 1.5);
    await swing(left, Math.PI);
    right.move({ x: 1, y: 0, angle: 0 });
    await until(() => left.sees(right).position.x > 5);
    await swing(left, 0, 0);
    const { text } = await finish(arena, left, right);

    const page = await opened([text]);
    await textIn(page.locator('h2')).toBe(`Arena ${left.room.roomId}`);
    expect(left.swings).toHaveLength(3);
    for (const { tick, at, hits } of left.swings) {
      await pickRow(page, `Tick ${tick}, ${hits.length > 0 ? 'hit' : 'miss'}`);
      await textIn(page.locator('.timing')).toContain(at === tick ? 'not rewound' : `judged at tick ${at}.`);
      expect((await verdictsOf(page))[right.id]).toMatch(hits.includes(right.id) ? /^hit/ : /^out/);
    }
  });

  it('agrees with sectorHits throughout the session that the server recorded', async () => {
    const text = readFileSync(`${root}/../sessions/server.jsonl`, 'utf8');
    const swings = [];
    replay(text)
      .pipe(sectorHits())
      .subscribe((event) => swings.push(event));
    const page = await opened([text]);
    await press(page, 'Casts');
    const kinds = [
      ({ hits }) => hits.length > 0,
      ({ hits }) => hits.length === 0,
      ({ at, tick }) => at === tick - MAX_REWIND,
    ];
    for (const { tick, cast, hits } of kinds.map((test) => swings.find(test))) {
      await page.getByLabel('Speed').hover();
      await seek(page, tick);
      await pickRow(page, new RegExp(`^Tick ${tick}, \\w+: "?${cast.id}`));
      const said = Object.entries(await verdictsOf(page)).filter(([, why]) => why.startsWith('hit'));
      expect(said.map(([id]) => id)).toEqual(hits.map(({ entity }) => entity.id));
      const camera = await cameraOf(page);
      for (const { entity } of hits)
        expect((await camera.colorAt(Object.values(entity.position))).alpha).toBeGreaterThan(180);
    }
  });
});

describe('a clicked cast', () => {
  const LAYERS = { orc: 1, wall: 2, ghost: 4 };
  const initial = [
    disc('struck', 3, 0),
    disc('far', 7, 0),
    disc('aside', 0, -2, 1),
    { ...disc('spook', 4, -2), layer: LAYERS.ghost },
    disc('friend', 5, -1),
    disc('coward', 4, 3),
    { id: 'pillar', shape: { type: 'box', width: 1, height: 1 }, position: { x: 2, y: 1.5 }, layer: LAYERS.wall },
    disc('elsewhere', 99.5, 0),
  ];
  const options = { mask: LAYERS.orc, blockedBy: LAYERS.wall, exclude: 'friend', data: { damage: 3 } };
  const twoCasts = recorded(
    3,
    (tick) => (tick === 2 ? [op.cast('swing', fanAt(0, 0, 6), options), op.cast('swing', fanAt(-6, 0, 3))] : []),
    {
      initial,
      meta: { layers: LAYERS },
    },
  );

  it('is singled out and framed, with its fields and a verdict for each entity near it', async () => {
    const page = await opened(twoCasts);
    const whole = await cameraOf(page);
    await pickRow(page, 'hit: swing');
    expect(await verdictsOf(page)).toEqual({
      struck: 'hit, at a distance of 3',
      far: 'out of range by 0.5',
      aside: 'outside the angle by 15°',
      spook: 'wrong layer: 4 (ghost) is not in the mask',
      friend: 'excluded',
      coward: 'hidden by pillar',
      pillar: 'wrong layer: 2 (wall) is not in the mask',
    });
    await fact(page, 'angle').toBe('1.571 (90°)');
    await fact(page, 'blockedBy').toBe('2 (wall)');
    await fact(page, 'data').toBe('{"damage":3}');
    const framed = await cameraOf(page);
    expect(framed.scales[0]).toBeGreaterThan(4 * whole.scales[0]);
    expect((await framed.colorAt([1, 0])).alpha).toBeGreaterThan(0);

    await pickRow(page, 'miss: swing');
    await fact(page, 'radius').toBe('3');
    const other = await cameraOf(page);
    expect((await other.colorAt([-4, 0])).alpha).toBeGreaterThan(0);
    expect((await other.colorAt([0.5, 0])).alpha).toBe(0);
    await page.getByLabel('Find by id').fill('elsewhere');
    await page.keyboard.press('Enter');
    await expect.poll(() => verdictsOf(page)).toMatchObject({ elsewhere: 'out of range by 102' });

    await press(page, 'Step forward');
    await press(page, 'Go back to its tick');
    await fact(page, 'Tick').toBe('2');
    await press(page, 'Close');
    expect((await cameraOf(page)).scales[0]).toBeCloseTo(whole.scales[0], 0);
  });

  it('fits a phone', async () => {
    const page = await opened(twoCasts, { viewport: { width: 320, height: 640 } });
    await pickRow(page, 'hit: swing');
    await textIn(page.locator('.cast')).toContain('hidden by pillar');
    expect((await page.getByRole('img', { name: 'The world' }).boundingBox()).y).toBeGreaterThanOrEqual(-1);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(320);
  });
});

it('shows parts and cast bodies, on the timeline that survived its rollbacks', async () => {
  const page = await opened([readFileSync(`${root}/../sessions/duel.jsonl`, 'utf8')]);
  await textIn(page.locator('aside [role=status]')).toContain('rollbacks: 3');
  await page.getByLabel('Find by id').fill('ogre');
  await page.keyboard.press('Enter');
  await fact(page, 'parts').toBe('ogre.club, ogre.head, ogre.shield');
  // The hits at ticks 40 and 80 were undone.
  await rowsOf(page).toEqual([
    '20hitslam by knight → ogre.head',
    '60hitslam by knight → ogre.head',
    '100hitslam by knight → ogre',
  ]);

  await pickRow(page, 'Tick 20, hit');
  expect(await verdictsOf(page)).toMatchObject({
    ogre: 'reached, but oncePerRoot keeps only the nearest of its family, ogre.head',
    'knight.head': "of the anchor's family, which is never hit",
  });
  await textIn(page.locator('.cast dl')).toContain('polygon');
  // The knight is at (1.73, 2.69) and faces the origin. Beside the wedge, its bounding circle is not drawn.
  const camera = await cameraOf(page);
  expect((await camera.colorAt([0.8, 1.6])).alpha).toBeGreaterThan(0);
  expect((await camera.colorAt([0.1, 2.6])).alpha).toBe(0);

  await press(page, 'Deselect');
  await pickRow(page, 'Tick 40, miss');
  expect((await verdictsOf(page)).ogre).toBe('hidden by ogre.shield');
  await page.locator('.why .link').first().click();
  await fact(page, 'attach').toBe('to ogre, at (1.200, 0.000)');
});

describe('a followed entity', () => {
  it.each(['arena.jsonl', 'tower-defence.jsonl'])(
    'has the casts that it made without an anchor, in %s',
    async (name) => {
      const text = readFileSync(`${root}/../sessions/${name}`, 'utf8');
      const swings = [];
      replay(text)
        .pipe(sectorHits())
        .subscribe((event) => swings.push(event));
      const { tick, cast, sector } = swings.find(({ cast }) => /^(caster-1|damson):/.test(cast.id));
      const page = await opened([text], { viewport: { width: 1280, height: 1400 } });
      await seek(page, tick);
      await (await cameraOf(page)).click([sector.origin.x, sector.origin.y]);
      await press(page, 'Casts');
      const ticks = swings.filter((each) => each.cast.id === cast.id).map((each) => `${each.tick}`);
      await expect.poll(() => page.locator('.event .tick').allTextContents()).toEqual(ticks);
    },
  );

  it("is found by id or from an event's row, and has a life for each use of its id", async () => {
    const updates = {
      5: op.add('Arrow', disc('Arrow', 2, 0)),
      10: op.cast('first', fanAt(0, 0, 3)),
      15: op.remove('Arrow'),
      20: op.add('Arrow', disc('Arrow', 2, 4)),
      25: op.cast('second', fanAt(0, 4, 3)),
    };
    const page = await opened(recorded(30, (tick) => updates[tick] ?? [], { initial: [disc('post', 9, 9)] }));
    await page.getByLabel('Find by id').fill('nobody');
    await textIn(page.locator('.found')).toBe('No id holds that.');
    await page.getByLabel('Find by id').fill('arr');
    await page.locator('.found button').click();
    await fact(page, 'Tick').toBe('5');
    await rowsOf(page).toEqual(['5addArrow', '10hitfirst → Arrow', '15removeArrow']);
    await seek(page, 22);
    await textIn(page.getByRole('region', { name: 'Entity' })).toContain('Arrow is in another life at this tick.');
    await press(page, 'Later life');
    await textIn(page.locator('.lives p')).toBe('Life 2 of 2: ticks 20 to 30');
    await rowsOf(page).toEqual(['20addArrow', '25hitsecond → Arrow']);

    await press(page, 'Deselect');
    await page.locator('.event', { hasText: 'first' }).getByRole('button', { name: 'Arrow', exact: true }).click();
    await textIn(page.locator('.lives p')).toBe('Life 1 of 2: ticks 5 to 14');
    await fact(page, 'Tick').toBe('10');
    expect(await page.evaluate('document.activeElement.textContent')).toBe('Deselect');
  });
});
