import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort, launch } from '../../examples/server/load/launch.ts';
import { CLOSE_CODES } from '../../examples/server/shared/protocol.ts';
import { duel, enter, enterTwo, finish, scratchFolder, startArena, swing, until } from './server-support.ts';

/** A Redis that keeps nothing on disk, so that one started on the same port again is empty. */
async function startRedis(port?) {
  port ??= await freePort();
  const options = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', scratchFolder()];
  const redis = await launch(['redis-server', ...options], /Ready to accept connections/);
  onTestFinished(redis.stop);
  return { ...redis, port, url: `redis://127.0.0.1:${port}` };
}

describe('two server processes on Redis', () => {
  it('share out the rooms, let a client join through either, and record the same hits', async () => {
    const REDIS_URL = (await startRedis()).url;
    const arenas = [await startArena({ REDIS_URL }), await startArena({ REDIS_URL })];
    const hostOf = ({ room }) =>
      arenas.find(({ url }) => new URL(url).host === new URL(room.connection.transport.ws.url).host);

    const matches = [];
    for (let count = 0; count < 2; count++) {
      const left = await enter(arenas[0], { room: 'new' });
      const right = await enter(arenas[1], { room: left.room.roomId });
      expect(hostOf(right)).toBe(hostOf(left));
      matches.push({ left, right, host: hostOf(left) });
      // A process publishes its count of rooms at most once a second.
      await duel(left, right);
    }
    expect(new Set(matches.map(({ host }) => host))).toEqual(new Set(arenas));

    for (const { left, right, host } of matches) {
      const { swings } = await finish(host, left, right);
      expect(swings).toEqual(left.swings);
      expect(swings).toEqual(right.swings);
    }
  });

  it('says so when Redis is down', async () => {
    const redis = await startRedis();
    await redis.stop();
    await expect(startArena({ REDIS_URL: redis.url })).rejects.toThrow('Redis does not answer at 127.0.0.1:');
  });
});

describe('when Redis goes away in mid-match', () => {
  /** By default, the Redis client gives up on a command after 10.5 s. */
  const LONG_OUTAGE_MS = 12_000;

  it('the match goes on, nobody can join, and all can again once it is back', async () => {
    const redis = await startRedis();
    const arena = await startArena({ REDIS_URL: redis.url });
    const [left, right] = await enterTwo(arena);
    const leaver = await enter(arena, { room: left.room.roomId });
    const loner = await enter(arena, { room: 'new' });
    const idler = await enter(arena, { room: 'new' });

    await redis.stop();
    const outage = setTimeout(LONG_OUTAGE_MS);
    // Each of these makes Colyseus write to Redis.
    await leaver.room.leave();
    await finish(arena, loner);
    await expect(enter(arena)).rejects.toThrow('The list of rooms is out of reach');
    await duel(left, right);
    await outage;

    await startRedis(redis.port);
    await arena.printed(/Redis is away.*Redis is back/s);
    const other = await startArena({ REDIS_URL: redis.url });
    for (const host of [left, idler]) {
      const guest = await enter(other, { room: host.room.roomId });
      await until(() => host.sees(guest));
      await guest.room.leave();
    }
    await expect(enter(other, { room: loner.room.roomId })).rejects.toThrow('not found');
    await enter(arena);
    await swing(left, 0);
    const [log] = await arena.printed(/.*/s);
    expect(log).not.toContain('Error');
  });

  it('a server that is stopped still completes its recordings', async () => {
    const redis = await startRedis();
    const arena = await startArena({ REDIS_URL: redis.url });
    const player = await enter(arena);
    await redis.stop();
    await swing(player, 0);
    await arena.stop();
    expect(await player.closed).toBe(CLOSE_CODES.stopped);
    expect((await finish(arena, player)).swings).toEqual(player.swings);
  });
});
