// A bounded load run: real clients fight in one room of a server that this starts on loopback.
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setInterval } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type Connection, connect } from '../client/connection.ts';
import { MAX_PLAYERS, SWING, TICK_MS } from '../shared/rules.ts';
import { launchArena } from './launch.ts';

const MAX_SECONDS = 120;

/** The delay that each client claims, in ticks. It is fractional, so every swing is rewound and interpolated. */
const DELAY = 3.5;

function readOptions(): { clients: number; seconds: number } {
  const { values } = parseArgs({
    options: { clients: { type: 'string', default: '50' }, seconds: { type: 'string', default: '20' } },
  });
  const read = (name: keyof typeof values, most: number): number => {
    const value = Number(values[name]);
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw new RangeError(`--${name} must be a whole number from 1 to ${most}, not ${values[name]}`);
  };
  return { clients: read('clients', MAX_PLAYERS), seconds: read('seconds', MAX_SECONDS) };
}

/** Each client meanders, sends a move every tick, and swings as often as the rules allow. */
async function fight(connections: readonly Connection[], seconds: number): Promise<void> {
  const courses = connections.map((_, index) => index);
  const end = performance.now() + seconds * 1000;
  let beat = 0;
  for await (const _ of setInterval(TICK_MS)) {
    if (performance.now() >= end) return;
    beat++;
    for (const [index, connection] of connections.entries()) {
      const angle = (courses[index] + (Math.random() - 0.5) / 2) % (2 * Math.PI);
      courses[index] = angle;
      connection.move({ x: Math.cos(angle), y: Math.sin(angle), angle });
      if ((beat + index) % (SWING.cooldown + 1) === 0) {
        connection.swing({ angle, seenTick: connection.scene.tick - DELAY });
      }
    }
  }
}

async function run(clients: number, seconds: number, recordings: string): Promise<void> {
  const arena = await launchArena({ RECORDINGS: recordings });
  try {
    const totals = { views: 0, inRange: 0, swings: 0, hits: 0 };
    const connections: Connection[] = [];
    for (let index = 0; index < clients; index++) {
      const connection = await connect(arena.url, {
        onScene: ({ players }) => {
          totals.views++;
          totals.inRange += players.size - 1;
        },
        onSwung: ({ by, hits }) => {
          if (by !== connections[index]?.id) return;
          totals.swings++;
          totals.hits += hits.length;
        },
      });
      connections.push(connection);
    }
    await fight(connections, seconds);
    const dropped = connections.filter(({ room }) => !room.connection.isOpen).length;
    if (dropped > 0) throw new Error(`${dropped} clients were disconnected`);
    await Promise.all(connections.map(({ room }) => room.leave()));

    const [, ticks, times] = await arena.printed(/closed after (\d+) ticks\. (.*)\n/);
    const [, file] = await arena.printed(/recorded in (.*)\n/);
    const megabytes = ((await stat(file)).size / 1e6).toFixed(1);
    console.log(`${clients} clients, ${seconds} s, ${ticks} ticks: ${totals.swings} swings and ${totals.hits} hits.`);
    console.log(
      `Others in a client's range: ${(totals.inRange / totals.views).toFixed(1)}. Recorded: ${megabytes} MB.`,
    );
    console.log(`${times} A tick may take ${TICK_MS.toFixed(1)} ms.`);
  } finally {
    await arena.stop();
  }
}

const recordings = await mkdtemp(join(tmpdir(), 'arena-load-'));
try {
  const { clients, seconds } = readOptions();
  await run(clients, seconds, recordings);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await rm(recordings, { recursive: true });
}
