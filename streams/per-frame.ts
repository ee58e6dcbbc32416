// What the operators share.
import { concatMap, defer, type OperatorFunction } from 'rxjs';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';

export type AnyFrame = FrameIn<unknown, Dimension>;

/** How a frame follows the last one that a subscription saw. */
export type Arrival = 'first' | 'next' | 'gap';

/** An operator that emits each frame's events. `start` runs once a subscription, so that each has state of its own. */
export function eventsOf<E>(
  start: () => (frame: AnyFrame, arrival: Arrival) => readonly E[],
): OperatorFunction<AnyFrame, E> {
  return (frames) =>
    defer(() => {
      const read = start();
      let last: number | undefined;
      return frames.pipe(
        concatMap((frame) => {
          const arrival = last === undefined ? 'first' : frame.tick === last + 1 ? 'next' : 'gap';
          last = frame.tick;
          return read(frame, arrival);
        }),
      );
    });
}
