import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { distance, readSessionHeader, replay } from 'rx-spatial';
import { lastValueFrom, map, min } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { WALLS } from '../../examples/server/shared/level.ts';
import { CLOSE_CODES } from '../../examples/server/shared/protocol.ts';
import { DOWN_TICKS, LAYERS, MATCH_TICKS, MAX_REWIND, SIGHT, SWING } from '../../examples/server/shared/rules.ts';
import {
  duel,
  enter,
  enterTwo,
  finish,
  passTicks,
  scratchFolder,
  startAltered,
  startArena,
  swing,
  until,
  walkTo,
} from './server-support.ts';

describe('a match', () => {
  it('replays to the hits that its clients were told of', async () => {
    const arena = await startArena();
    const [left, right] = await enterTwo(arena);
    await duel(left, right);
    const { text, swings } = await finish(arena, left, right);
    expect(swings).toEqual(left.swings);
    expect(swings).toEqual(right.swings);
    expect(readSessionHeader(text.split('\n')[0]).meta).toMatchObject({
      title: `Arena ${left.room.roomId}`,
      layers: LAYERS,
    });
  });

  it('scores a knock-out, and makes the player who respawns immune', async () => {
    const [left, right] = await enterTwo(await startArena());
    await walkTo(left, 1.5, 0);
    for (let count = 0; count < 4; count++) await swing(left, 0);
    await until(() => left.self().score === 1 && right.self().immune);
    expect(right.self()).toMatchObject({ health: 100, position: { x: 0, y: -7 } });
    const firstWith = (test) => right.scenes.find(({ players }) => test(players.get(right.id))).tick;
    expect(firstWith(({ immune }) => immune) - firstWith(({ health }) => health === 0)).toBe(DOWN_TICKS + 1);
    await until(() => !right.self().immune);
  });

  it('slides a player along a wall and never into it', async () => {
    const arena = await startArena();
    const player = await enter(arena);
    // Down and to the left lies the corner between two walls, at (-9, 5).
    await walkTo(player, -7, 2.5);
    player.move({ x: -0.5, y: 1, angle: 0 });
    await until(() => player.self().position.x < -8.54);
    await passTicks(player, 3);
    expect(player.self().position).toEqual({ x: expect.closeTo(-8.55, 3), y: expect.closeTo(4.55, 3) });

    const { text } = await finish(arena, player);
    const clearance = (frame) => {
      const body = frame.get(player.id);
      if (!body) return Infinity;
      return Math.min(...WALLS.map((wall) => distance(wall, { shape: { type: 'point' }, position: body.position })));
    };
    expect(await lastValueFrom(replay(text).pipe(map(clearance), min()))).toBeGreaterThan(0.45 - 1e-9);
  });

  it('rewinds a swing to what the client saw, but no further than its history', async () => {
    const [left, right] = await enterTwo(await startArena());
    await walkTo(left, 1.5, 0);
    const reach = left.self().position.x + SWING.radius + 0.45;
    const inReach = (scene) => scene.players.get(right.id)?.position.x < reach;
    // Swings on the very message that shows the target out of reach, at the last tick when it was not.
    const stop = left.room.onMessage('view', () => {
      if (inReach(left.scene)) return;
      left.swing({ angle: 0, seenTick: left.scenes.findLast(inReach).tick - 0.5 });
      stop();
    });
    right.move({ x: 1, y: 0, angle: 0 });
    await until(() => left.swings.length > 0);
    right.move({ x: 0, y: 0, angle: 0 });
    const [rewound] = left.swings;
    expect(rewound).toMatchObject({ hits: [right.id], at: left.scenes.findLast(inReach).tick - 0.5 });
    expect(inReach(left.scenes.find(({ tick }) => tick === rewound.tick))).toBe(false);

    const stale = await swing(left, 0, 0);
    expect(stale).toMatchObject({ hits: [], at: stale.tick - MAX_REWIND });
  });

  it('tells a client nothing of a player out of its range', async () => {
    const [left, right] = await enterTwo(await startArena());
    await walkTo(right, 12, 0);
    await until(() => !left.sees(right));
    const heard = left.scenes.length;
    await swing(right, 0);
    await passTicks(right, 5);
    expect([left.scenes.length, left.swings]).toEqual([heard, []]);

    await walkTo(right, 6, 0);
    expect(left.sees(right).name).toBe('right');
    const furthest = Math.max(...left.scenes.map(({ players }) => players.get(right.id)?.position.x ?? 0));
    expect(furthest + 3).toBeLessThanOrEqual(SIGHT.leaveRadius + 0.45);
    await right.room.leave();
    await until(() => !left.sees(right));
  });

  it('ends when its time is up', async () => {
    const arena = await startAltered('nearly over');
    const player = await enter(arena);
    expect(await player.closed).toBe(CLOSE_CODES.timeUp);
    const { text } = await finish(arena, player);
    expect((await lastValueFrom(replay(text))).tick).toBe(MATCH_TICKS);
  });

  it('gives a lone player bots that fight', async () => {
    const player = await enter(await startArena({ BOTS: '6' }));
    await until(() => player.swings.some(({ hits }) => hits.includes(player.id)));
  });
});

describe('the server', () => {
  it('plays on when a subscriber throws', async () => {
    const arena = await startAltered('throwing subscriber');
    const [left, right] = await enterTwo(arena);
    await arena.printed(/A subscriber threw: Error: a fault at tick 20/);
    await duel(left, right);
    expect((await finish(arena, left, right)).swings).toEqual(left.swings);
  });

  it('closes only the room whose tick throws', async () => {
    const arena = await startAltered('first room fails');
    const unlucky = await enter(arena);
    const [left, right] = await enterTwo(arena);
    unlucky.swing({ angle: 0, seenTick: 0 });
    expect(await unlucky.closed).toBe(CLOSE_CODES.failed);
    await arena.printed(new RegExp(`${unlucky.room.roomId} failed: Error: a fault in the rules`));
    await duel(left, right);
  });

  it('plays on when it cannot record', async () => {
    const RECORDINGS = scratchFolder();
    const arena = await startArena({ RECORDINGS });
    rmSync(RECORDINGS, { recursive: true });
    const [left, right] = await enterTwo(arena);
    await arena.printed(/no longer being recorded.*ENOENT/);
    await duel(left, right);
  });

  it('completes its recordings when it is stopped', async () => {
    const arena = await startArena();
    const player = await enter(arena);
    await swing(player, 0);
    await arena.stop();
    expect(await player.closed).toBe(CLOSE_CODES.stopped);
    expect((await finish(arena, player)).swings).toEqual(player.swings);
  });

  it('listens on loopback by default', async () => {
    await (await startArena()).printed(/is open at http:\/\/127\.0\.0\.1:/);
  });

  it('names a setting that is wrong', async () => {
    await expect(startArena({ BOTS: 'many' })).rejects.toThrow('BOTS must be a whole number from 0 to 64, not "many"');
  });

  it('reports its tick time under 50 clients', async () => {
    const args = ['run', '--silent', '--prefix', 'examples/server', 'load', '--', '--seconds', '3'];
    const { stdout } = await promisify(execFile)('npm', args);
    expect(stdout).toMatch(/^50 clients, 3 s, \d+ ticks: [1-9]\d* swings and [1-9].*median [\d.]+ ms/s);
  });
});
