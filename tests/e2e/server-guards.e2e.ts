import { once } from 'node:events';
import { createRequire } from 'node:module';
import { describe, expect, it, onTestFinished } from 'vitest';
import { writeMove, writeSwing } from '../../examples/server/shared/protocol.ts';
import { SPEED_PER_TICK, SWING } from '../../examples/server/shared/rules.ts';
import { duel, enter, enterTwo, finish, passTicks, startAltered, startArena, until } from './server-support.ts';

const STILL = { x: 0, y: 0, angle: 0 };
const [POLICY, TOO_BIG, UNKNOWN_TYPE] = [1008, 1009, 4002];
const JOIN_ROOM = 10;

const bytes = (type, payload) => (room) => room.sendBytes(type, payload);
const raw =
  (...values) =>
  (room) =>
    room.connection.send(Uint8Array.from(values));

const FAULTS = [
  ['a move that is NaN', bytes('move', writeMove({ ...STILL, x: Number.NaN })), POLICY],
  ['a move that is too fast', bytes('move', writeMove({ ...STILL, y: 50 })), POLICY],
  ['an infinite angle', bytes('swing', writeSwing({ angle: Infinity, seenTick: 0 })), POLICY],
  ['a tick that is NaN', bytes('swing', writeSwing({ angle: 0, seenTick: Number.NaN })), POLICY],
  ['a short message', bytes('move', new Uint8Array(7)), POLICY],
  ['an object in place of bytes', (room) => room.send('move', STILL), POLICY],
  ['an unknown type', bytes('dance', new Uint8Array(8)), UNKNOWN_TYPE],
  ['a type that every object has', bytes('constructor', new Uint8Array(8)), POLICY],
  ['an empty frame', raw(), POLICY],
  ['a frame of no known kind', raw(200, 1, 2), POLICY],
  ['an oversized message', bytes('move', new Uint8Array(2000)), TOO_BIG],
  ['too many messages', (room) => Array.from({ length: 1000 }, () => room.sendBytes('move', writeMove(STILL))), POLICY],
];

/** Takes a seat with a bare socket, which does nothing that it is not told to. */
async function takeSeat(arena) {
  const answer = await fetch(`${arena.url}/matchmake/join/arena`, { method: 'POST', body: '{}' });
  const { room, sessionId } = await answer.json();
  const { WebSocket } = createRequire(new URL('../../examples/server/', import.meta.url))('ws');
  const socket = new WebSocket(`${arena.url}/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
  onTestFinished(() => socket.terminate());
  return { socket, id: sessionId };
}

async function enterAndStopReading(arena, witness) {
  const seat = await takeSeat(arena);
  await once(seat.socket, 'message');
  seat.socket.pause();
  seat.socket.send(Uint8Array.of(JOIN_ROOM));
  await until(() => witness.scenes.some(({ players }) => players.has(seat.id)));
  return seat;
}

describe('a client that misbehaves', () => {
  it('is disconnected, while the others play on', async () => {
    const arena = await startArena();
    const [left, right] = await enterTwo(arena);
    for (const [fault, commit, code] of FAULTS) {
      const faulty = await enter(arena, { room: left.room.roomId });
      commit(faulty.room);
      expect(await faulty.closed, fault).toBe(code);
    }
    await until(() => left.scene.players.size === 2 && right.scene.players.size === 2);
    await duel(left, right);
    expect((await finish(arena, left, right)).swings).toEqual(left.swings);
  });

  it('walks no faster and swings no oftener by sending more', async () => {
    const player = await enter(await startArena());
    await until(() => {
      player.move({ x: 1, y: 1, angle: 0 });
      player.move({ x: 1, y: -1, angle: 0 });
      player.swing({ angle: 0, seenTick: 0 });
      return player.swings.length >= 4;
    });
    const steps = (list, measure) => list.slice(1).map((next, index) => measure(list[index], next));
    expect(Math.min(...steps(player.swings, (a, b) => b.tick - a.tick))).toBeGreaterThanOrEqual(SWING.cooldown);
    const places = player.scenes.map(({ players }) => players.get(player.id).position);
    expect(Math.max(...steps(places, (a, b) => Math.hypot(b.x - a.x, b.y - a.y)))).toBeCloseTo(SPEED_PER_TICK, 9);
  });

  it('cannot choose the settings, or a name that is not short text', async () => {
    const arena = await startArena();
    const named = async (name) => (await enter(arena, { name })).self().name;
    expect(await named({ length: 5 })).toBe('Guest');
    expect(await named(`a\n\u202e${'b'.repeat(100)}`)).toBe(`a${'b'.repeat(15)}`);

    const body = JSON.stringify({ settings: { bots: 5, maxRooms: 99 } });
    const { room } = await (await fetch(`${arena.url}/matchmake/create/arena`, { method: 'POST', body })).json();
    const player = await enter(arena, { room: room.roomId });
    await passTicks(player, 3);
    expect(player.scene.players.size).toBe(1);
  });

  it('loses its seat if it never confirms it', async () => {
    const arena = await startArena();
    const player = await enter(arena);
    const { socket, id } = await takeSeat(arena);
    await once(socket, 'close');
    await until(() => player.scene.players.size === 1);
    expect(player.scenes.some(({ players }) => players.has(id))).toBe(true);
  });

  it('loses its seat if it stops reading, and so answers no ping', async () => {
    const arena = await startArena();
    const player = await enter(arena);
    const deaf = await enterAndStopReading(arena, player);
    await until(() => !player.sees(deaf));
  });

  it('loses its seat if too much piles up unread, though it keeps the connection alive', async () => {
    const arena = await startAltered('torrent for the third');
    const [left, right] = await enterTwo(arena);
    const deaf = await enterAndStopReading(arena, left);
    await until(() => {
      deaf.socket.pong();
      return !left.sees(deaf);
    });
    await arena.printed(/A client was disconnected: too far behind/);
    await duel(left, right);
  });

  it('is refused an oversized request to join, and a room past the limit', async () => {
    const arena = await startArena({ MAX_ROOMS: '1' });
    const body = JSON.stringify({ name: 'x'.repeat(2000) });
    expect((await fetch(`${arena.url}/matchmake/joinOrCreate/arena`, { method: 'POST', body })).status).toBe(413);
    const [left, right] = await enterTwo(arena);
    await expect(enter(arena, { room: 'new' })).rejects.toThrow('no room for a match');
    await duel(left, right);
  });
});
