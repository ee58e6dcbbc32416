// npm run sample: plays a short match against bots on a real server, and keeps its recording for the viewer.
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setInterval } from 'node:timers/promises';
import { type Connection, connect } from '../client/connection.ts';
import { SWING, TICK_MS } from '../shared/rules.ts';
import { launchArena } from './launch.ts';

const TICKS = 360;
const SESSION = new URL('../../sessions/server.jsonl', import.meta.url);

/** The delays that the player claims, in turn, in ticks. The last is longer than the server rewinds. */
const DELAYS = [3.5, 6, 14];

/** Chases the nearest player, and swings from a little too far away. */
function play(player: Connection, beat: number): void {
  const { tick, players } = player.scene;
  const self = players.get(player.id);
  if (!self) return;
  const [prey = { x: 1, y: 0 }] = [...players.values()]
    .filter(({ id, health }) => id !== player.id && health > 0)
    .map(({ position }) => ({ x: position.x - self.position.x, y: position.y - self.position.y }))
    .sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  const [angle, range] = [Math.atan2(prey.y, prey.x), Math.hypot(prey.x, prey.y)];
  const course = range > SWING.radius ? angle : angle + Math.PI / 2;
  player.move({ x: Math.cos(course), y: Math.sin(course), angle });
  if (range < SWING.radius + 1 && beat % 5 === 0)
    player.swing({ angle, seenTick: tick - DELAYS[(beat / 5) % DELAYS.length] });
}

const recordings = await mkdtemp(join(tmpdir(), 'arena-sample-'));
const arena = await launchArena({ RECORDINGS: recordings, BOTS: '4' });
try {
  const player = await connect(arena.url, { name: 'Player' });
  let beat = 0;
  for await (const _ of setInterval(TICK_MS)) {
    if (player.scene.tick >= TICKS || !player.room.connection.isOpen) break;
    play(player, beat++);
  }
  await arena.stop();
  const [, file] = await arena.printed(/recorded in (.*)\n/);
  await copyFile(file, SESSION);
  console.log(`Recorded ${player.scene.tick} ticks to examples/sessions/server.jsonl`);
} finally {
  await arena.stop();
  await rm(recordings, { recursive: true });
}
