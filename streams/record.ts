import type { Observable } from 'rxjs';
import { readObject } from '../lib/core/input/check.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import { plainMeta } from '../lib/session/json.ts';
import { SessionWriter } from '../lib/session/writer.ts';
import { type AnyFrame, eventsOf } from './per-frame.ts';

/** Options of `record`. */
export interface RecordOptions {
  /** Anything that JSON can hold, kept in the header: a title or a level's grid, say. */
  readonly meta?: unknown;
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
  const start = () => {
    const writer = new SessionWriter(meta);
    return (frame: AnyFrame) => [writer.write(frame)];
  };
  return eventsOf(start) as never;
}
