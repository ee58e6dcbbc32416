import { defer, type Observable } from 'rxjs';
import { readObject } from '../lib/core/input/check.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import { plainMeta } from '../lib/session/json.ts';
import { SessionWriter } from '../lib/session/writer.ts';
import type { WorldFrame } from '../lib/world/frame.ts';
import { type Arrival, perFrame } from './per-frame.ts';

/** Options of `record`. */
export interface RecordOptions {
  /** Anything that JSON can hold, kept in the header: a title or a level's grid, say. */
  readonly meta?: unknown;
}

function refuseGap(tick: number, lastTick: number): never {
  const frame = tick === lastTick + 1 ? `tick ${tick} of another world or timeline` : `tick ${tick}`;
  throw new RangeError(`record needs every frame, but ${frame} came after ${lastTick}: a gap cannot be replayed`);
}

/**
 * Emits a session as JSON Lines: a string a frame, without the line break. It fails on a gap in the frames, and on
 * `data` that JSON cannot hold.
 *
 * @example
 * ```ts
 * import { createWorld, op, record } from 'rx-spatial';
 *
 * const dot = { shape: { type: 'point' }, position: { x: 0, y: 0 } } as const;
 * const world = createWorld();
 * world.frames$.pipe(record({ meta: { title: 'A duel' } })).subscribe((line) => console.log(line));
 * world.step(op.add('hero', dot));
 * ```
 */
export function record(
  options: RecordOptions = {},
): <D, N extends Dimension>(frames: Observable<FrameIn<D, N>>) => Observable<string> {
  const meta = plainMeta(readObject(options, 'options').meta);
  return (frames) =>
    defer(() => {
      // A session is a log: a rollback adds to it and undoes nothing, even one to before its first frame.
      const writer = new SessionWriter();
      let lastTick: number | undefined;
      function linesOf(frame: WorldFrame, arrival: Arrival): string[] {
        if (arrival === 'gap') refuseGap(frame.tick, lastTick as number);
        const line = lastTick === undefined ? writer.header(frame, meta) : writer.next(frame, arrival !== 'next');
        lastTick = frame.tick;
        return [line];
      }
      return (frames as unknown as Observable<WorldFrame>).pipe(perFrame(() => linesOf));
    });
}
