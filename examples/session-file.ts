// Records to a file and replays from one as streams, in memory that does not grow with the session's length.
//   npx tsx examples/session-file.ts record FILE [TICKS]
//   npx tsx examples/session-file.ts replay FILE
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { finished } from 'node:stream/promises';
import { createWorld, op, record, replay, SessionError } from 'rx-spatial';
import { runCommand } from './shared/terminal.ts';

const ids = Array.from({ length: 50 }, (_, id) => id);

async function recordTo(path: string, ticks: number): Promise<void> {
  const file = createWriteStream(path);
  const shape = { type: 'circle', radius: 0.5 } as const;
  const world = createWorld({ initial: ids.map((id) => ({ id, shape, position: { x: id, y: 0 } })) });
  world.frames$.pipe(record()).subscribe({
    next: (line) => file.write(`${line}\n`),
    error: (error) => file.destroy(error),
    complete: () => file.end(),
  });

  async function play(): Promise<void> {
    for (let tick = 1; tick <= ticks && !file.destroyed; tick++) {
      const xs = ids.map((id) => id * Math.cos(tick / (id + 20)));
      const ys = ids.map((id) => id * Math.sin(tick / (id + 20)));
      world.step(op.move(ids, { xs, ys }));
      // RxJS has no backpressure, so the loop that steps is the one to wait. Else the lines would pile up in memory.
      if (file.writableNeedDrain) await once(file, 'drain');
    }
    world.dispose();
  }
  await Promise.all([finished(file), play()]);
  console.log(`recorded ${ticks} ticks`);
}

async function replayFrom(path: string): Promise<void> {
  const file = await open(path);
  let ticks = 0;
  try {
    await replay(file.readLines()).forEach(() => {
      ticks++;
    });
  } catch (error) {
    // A recorder that was killed leaves half a line. All before it is good.
    if (!(error instanceof SessionError && error.code === 'torn')) throw error;
    console.log(`line ${error.line} is torn`);
  } finally {
    console.log(`replayed ${ticks} ticks`);
    await file.close();
  }
}

await runCommand(() => {
  const [command, path, ticks = '1000'] = process.argv.slice(2);
  if (command === 'record' && path && /^[1-9]\d*$/.test(ticks)) return recordTo(path, Number(ticks));
  if (command === 'replay' && path) return replayFrom(path);
  return Promise.reject(new Error('Usage: session-file.ts record FILE [TICKS], or session-file.ts replay FILE'));
});
