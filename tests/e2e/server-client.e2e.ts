import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { useBrowser } from './browser.ts';
import { enter, finish, startAltered, startArena, swing, until, walkTo } from './server-support.ts';
import { pixelsOf, press, textIn } from './viewer-support.ts';

// The browser logs each request to a server that is down.
const openPage = useBrowser(/net::ERR_|WebSocket|onError/);

const noticeOf = (page) => expect.poll(() => page.locator('#notice:visible p').allTextContents().then(String));
const boardOf = (page) => expect.poll(() => page.locator('#board li').allTextContents());
const middleOf = (page) => expect.poll(() => pixelsOf(page.locator('canvas'), 243, 160, 1));
const [YOU, NOTHING] = [
  [0x5e, 0xea, 0xd4, 255],
  [0, 0, 0, 0],
];

/** A small window, since the page draws it in software. */
const open = (url, options) => openPage(url, { viewport: { width: 480, height: 320 }, ...options });

/** A client of Node's at (-3, 0), and then a page, whose player is at (3, 0). */
async function visit(arena, url = arena.url, options = {}) {
  const host = await enter(arena, { name: '<i>host</i>' });
  const page = await open(`${url}/?name=visitor`, options);
  await boardOf(page).toEqual(['visitor0', '<i>host</i>0']);
  const visitor = () => [...host.scene.players.values()].find(({ name }) => name === 'visitor');
  await until(visitor);
  return { host, page, visitor };
}

/** A network between the page and the server, which can fail. */
async function startRelay(arena) {
  const sockets = [];
  const relay = createServer((near) => {
    const far = connect(Number(new URL(arena.url).port), '127.0.0.1');
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    relay.close();
    cut();
  });
  return {
    url: `http://127.0.0.1:${relay.address().port}`,
    cut,
    /** Stops the server's messages on the open sockets, without a word to either end. */
    mute() {
      for (const far of sockets.filter((_, index) => index % 2 === 1)) far.unpipe();
    },
  };
}

describe('the page', () => {
  it('walks, swings, and keeps its score through a dropped connection and a reload', async () => {
    const arena = await startArena();
    const relay = await startRelay(arena);
    const { host, page, visitor } = await visit(arena, relay.url);
    await middleOf(page).toEqual(YOU);
    await page.keyboard.down('a');
    await until(() => visitor().position.x < 2.5);
    await page.keyboard.up('a');
    await walkTo(host, visitor().position.x - 1.5, 0);
    await until(async () => {
      if (host.self().health === 100) await walkTo(host, visitor().position.x - 1.5, 0);
      await page.mouse.click(100, 160);
      return visitor().score === 1;
    });
    const hit = host.swings.find(({ hits }) => hits.includes(host.id));
    expect(hit.at).toBeLessThan(hit.tick);
    await textIn(page.locator('#feed')).toBe('visitor knocked out <i>host</i>');

    const before = visitor();
    for (const interrupt of [relay.cut, () => page.reload(), relay.mute]) {
      const heard = host.scenes.length;
      await interrupt();
      await until(() => host.scenes.slice(heard).some(({ players }) => !players.has(before.id)) && visitor());
      expect(visitor()).toMatchObject({ id: before.id, position: before.position, score: 1 });
      await boardOf(page).toEqual(['visitor1', '<i>host</i>0']);
      await noticeOf(page).toBe('');
    }
  });

  it('says who knocked the player out', async () => {
    const { host, page, visitor } = await visit(await startArena());
    await walkTo(host, 1.5, 0);
    for (let count = 0; count < 4; count++) await swing(host, 0);
    await textIn(page.getByRole('status', { includeHidden: true })).toBe('Knocked out by <i>host</i>');
    await until(() => visitor().immune);
  });

  it('walks by a drag, and swings by a tap or a second finger', async () => {
    const { host, page, visitor } = await visit(await startArena(), undefined, { hasTouch: true });
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
    await page.touchscreen.tap(100, 160);
    await until(() => host.swings.length === 1);
    expect(visitor()).toMatchObject({ position: { x: 3, y: 0 }, angle: Math.PI });

    const thumb = { id: 0, x: 100, y: 120 };
    await touch('touchStart', { ...thumb, y: 140 });
    await touch('touchMove', thumb);
    await until(() => visitor().position.y < -0.5);
    expect([visitor().position.x, host.swings.length]).toEqual([3, 1]);
    await until(async () => {
      await touch('touchStart', thumb, { id: 1, x: 400, y: 160 });
      await touch('touchEnd', { id: 1, x: 400, y: 160 });
      return host.swings.length > 1;
    });
  });
});

describe('when the game stops, the page clears the scene and says', () => {
  async function expectCleared(page, notice) {
    await noticeOf(page).toMatch(notice);
    await boardOf(page).toEqual([]);
    await middleOf(page).toEqual(NOTHING);
  }

  it('that the time is up', async () => {
    await expectCleared(await open((await startAltered('nearly over')).url), 'The match is over.');
  });

  it('that the server is frozen, until it thaws, and then that it was stopped', async () => {
    const arena = await startArena();
    const { page } = await visit(arena);
    arena.signal('SIGSTOP');
    try {
      await expectCleared(page, 'The server is not responding.');
    } finally {
      arena.signal('SIGCONT');
    }
    await middleOf(page).toEqual(YOU);
    await noticeOf(page).toBe('');
    await arena.stop();
    await expectCleared(page, 'The server was stopped.');
  });

  it('that the server is down, and once it is back, that the room has gone', async () => {
    const arena = await startArena();
    const { page } = await visit(arena);
    arena.signal('SIGKILL');
    await expectCleared(page, 'The server is down, or out of reach. Reconnecting…');
    await startArena({ PORT: new URL(arena.url).port });
    await noticeOf(page).toMatch(/^Room \S+ has closed\. Your seat is gone\.$/);
    await press(page, 'Join another match');
    await boardOf(page).toEqual(['visitor0']);
  });
});

describe('a room in the address', () => {
  it('stays the same room when `new` is reloaded', async () => {
    const arena = await startArena();
    const page = await open(`${arena.url}/?room=new&name=host`);
    await boardOf(page).toEqual(['host0']);
    await enter(arena, { name: 'guest', room: new URL(page.url()).searchParams.get('room') });
    await page.reload();
    await boardOf(page).toEqual(['host0', 'guest0']);
  });

  it('leads on to another match once it has closed', async () => {
    const arena = await startArena();
    const host = await enter(arena);
    await finish(arena, host);
    const page = await open(`${arena.url}/?room=${host.room.roomId}&name=late`);
    await noticeOf(page).toBe(`Room ${host.room.roomId} has closed.`);
    await press(page, 'Join another match');
    await boardOf(page).toEqual(['late0']);
  });
});
