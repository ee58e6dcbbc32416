import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { replay, sectorHits } from 'rx-spatial';
import { lastValueFrom, toArray } from 'rxjs';
import { expect, onTestFinished } from 'vitest';
import { launchArena } from '../../examples/server/load/launch.ts';
import { MATCH_TICKS, SWING } from '../../examples/server/shared/rules.ts';

if (!existsSync(new URL('../../examples/server/node_modules/rx-spatial', import.meta.url))) {
  throw new Error("These tests need the example server's packages: npm ci --prefix examples/server");
}
const { connect } = await import('../../examples/server/client/connection.ts');

export const until = (condition) => expect.poll(condition, { interval: 30 }).toBeTruthy();

/** An empty folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'arena-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A server that lasts as long as the test. */
export async function startArena(env = {}, main?) {
  const arena = await launchArena({ RECORDINGS: scratchFolder(), ...env }, main);
  onTestFinished(arena.stop);
  return arena;
}

/** A server whose first match is changed in one of the ways of server-altered.ts. */
export const startAltered = (ALTERATION) =>
  startArena({ ALTERATION }, fileURLToPath(new URL('server-altered.ts', import.meta.url)));

/** A real client that has entered the arena, and keeps all that it is told. */
export async function enter(arena, options = {}) {
  const [scenes, swings] = [[], []];
  const connection = await connect(arena.url, {
    ...options,
    onScene: (scene) => scenes.push(scene),
    onSwung: (swung) => swings.push(swung),
  });
  const closed = new Promise((resolve) => connection.room.onLeave(resolve));
  await until(() => scenes.length > 0);
  const sees = ({ id }) => connection.scene.players.get(id);
  return Object.assign(connection, { scenes, swings, closed, sees, self: () => sees(connection) });
}

/** The first two players of a room, who start at (-3, 0) and (3, 0). */
export async function enterTwo(arena) {
  const left = await enter(arena, { name: 'left', room: 'new' });
  const right = await enter(arena, { name: 'right', room: left.room.roomId });
  return [left, right];
}

/** Turns on the spot, since a client hears only of ticks in which something changes. */
export async function passTicks(player, count) {
  const end = player.scene.tick + count;
  await until(() => {
    player.move({ x: 0, y: 0, angle: (player.scene.tick % 600) / 100 });
    return player.scene.tick >= end;
  });
}

/** Walks in a straight line, more slowly as it nears, and stops within half a tile. */
export async function walkTo(player, x, y) {
  const arrived = () => {
    const { position } = player.self();
    const [dx, dy] = [x - position.x, y - position.y];
    const distance = Math.hypot(dx, dy);
    const brake = distance < 0.25 ? Infinity : Math.max(3, distance);
    player.move({ x: dx / brake, y: dy / brake, angle: (player.scene.tick % 600) / 100 });
    return distance < 0.25;
  };
  await expect.poll(arrived, { interval: 30 }).toBe(true);
}

/** Swings once the last swing has cooled down, and returns what the server says of it. */
export async function swing(player, angle, seenTick = MATCH_TICKS) {
  const own = () => player.swings.filter(({ by }) => by === player.id);
  const before = own().length;
  if (before > 0) await passTicks(player, SWING.cooldown);
  player.swing({ angle, seenTick });
  await until(() => own().length > before);
  return own().at(-1);
}

/** `left` walks up to `right`, hits, misses, and is hit back. */
export async function duel(left, right) {
  await walkTo(left, 1.5, 0);
  expect((await swing(left, 0, left.scene.tick - 1.5)).hits).toEqual([right.id]);
  expect((await swing(left, Math.PI)).hits).toEqual([]);
  expect((await swing(right, Math.PI, right.scene.tick - 0.25)).hits).toEqual([left.id]);
  await until(() => [left, right].every((player) => player.self().health === 75 && player.swings.length === 3));
}

/** Has the players leave, and returns their room's recording and the swings that replaying it gives. */
export async function finish(arena, ...players) {
  await Promise.all(players.map(({ room }) => room.connection.isOpen && room.leave()));
  const [, file] = await arena.printed(new RegExp(`${players[0].room.roomId} is recorded in (.*)\\n`));
  const text = readFileSync(file, 'utf8');
  const events = await lastValueFrom(replay(text).pipe(sectorHits(), toArray()));
  const swings = events.map(({ tick, at, cast, hits }) => ({
    tick,
    at,
    by: cast.id,
    hits: hits.map(({ entity }) => entity.id),
  }));
  return { text, swings };
}
