import { describe, expect, it, onTestFinished } from 'vitest';
import { freePort, launch } from '../../examples/server/load/launch.ts';
import { duel, enter, finish, scratchFolder, startArena } from './server-support.ts';

async function startRedis() {
  const port = await freePort();
  const options = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', scratchFolder()];
  const redis = await launch(['redis-server', ...options], /Ready to accept connections/);
  onTestFinished(redis.stop);
  return { ...redis, url: `redis://127.0.0.1:${port}` };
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
