import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { record, type World } from 'rx-spatial';
import { startWith } from 'rxjs';
import { LAYERS, TICKS_PER_SECOND } from '../shared/rules.ts';

/** Writes a world's frames to a new file until it is disposed. A failure ends the recording, never the match. */
export async function recordMatch<D>(world: World<D>, title: string, path: string): Promise<void> {
  const file = createWriteStream(path, { flags: 'wx' });
  const meta = { title, ticksPerSecond: TICKS_PER_SECOND, layers: LAYERS, obstacles: LAYERS.wall };
  const lines = world.frames$.pipe(startWith(world.frame), record({ meta })).subscribe({
    next: (line) => file.write(`${line}\n`),
    error: (error) => file.destroy(error),
    complete: () => file.end(),
  });
  try {
    await finished(file);
    console.log(`${title} is recorded in ${path}`);
  } catch (error) {
    lines.unsubscribe();
    console.error(`${title} is no longer being recorded:`, error);
  }
}
