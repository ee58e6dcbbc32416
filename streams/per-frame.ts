// The base of every operator that remembers something between frames.
import { concatMap, defer, type OperatorFunction } from 'rxjs';
import { refuse } from '../lib/core/input/check.ts';
import type { Dimension } from '../lib/core/types/dimensions.ts';
import type { FrameIn } from '../lib/core/types/frames.ts';
import type { Timeline } from '../lib/world/timeline.ts';

export type AnyFrame = FrameIn<unknown, Dimension>;

/**
 * How a frame follows those that a subscription has seen.
 * - `'first'`: there are none, or a rollback has undone them all.
 * - `'next'`: it is the one after the last.
 * - `'rollback'`: it is the one after an earlier frame. What was given to `onUndo` for the frames since then has run.
 * - `'gap'`: anything else, such as a frame after skipped ones, or one of another world.
 */
export type Arrival = 'first' | 'next' | 'rollback' | 'gap';

/** Takes a function to run if a rollback undoes the present frame. Such functions run latest first. */
export type OnUndo = (undo: () => void) => void;

/** What `perFrame` needs of a frame. */
export interface FrameTime {
  readonly tick: number;
  readonly history: number;
  readonly timeline: object;
}

/** Gives the events of one frame. */
export type FrameReader<F, E> = (frame: F, arrival: Arrival, onUndo: OnUndo) => readonly E[];

interface SeenFrame {
  readonly tick: number;
  readonly timeline: Timeline;
  readonly isFirst: boolean;
  readonly undos: (() => void)[];
}

/** The latest frames that one subscription has seen without a gap, as far back as a rollback can reach. */
class SeenFrames {
  #frames: SeenFrame[] = [];

  readonly onUndo: OnUndo = (undo) => {
    if (typeof undo !== 'function') refuse('the argument of onUndo', 'a function', undo);
    if (this.#frames.length > 1) this.#frames[this.#frames.length - 1].undos.push(undo);
  };

  /** Takes note of a frame, after undoing those that it replaces. */
  arrive({ tick, history, timeline: token }: FrameTime): Arrival {
    const timeline = token as Timeline;
    const arrival = this.#arrivalOf(tick, timeline);
    if (arrival === 'first' || arrival === 'gap') this.#frames = [];
    else if (arrival === 'rollback') this.#undoFrom(tick);
    this.#frames.push({ tick, timeline, isFirst: arrival === 'first', undos: [] });
    if (this.#frames.length > history + 1) this.#frames.shift();
    // A rollback can return to the oldest frame, but not undo it.
    this.#frames[0].undos.length = 0;
    return arrival;
  }

  #arrivalOf(tick: number, timeline: Timeline): Arrival {
    const last = this.#frames.at(-1);
    if (!last) return 'first';
    if (timeline === last.timeline) return tick === last.tick + 1 ? 'next' : 'gap';
    const { world, serial, fork } = timeline;
    if (world !== last.timeline.world || serial < last.timeline.serial || fork?.tick !== tick - 1) return 'gap';
    const [oldest] = this.#frames;
    if (fork.tick < oldest.tick) return oldest.isFirst && fork.serial <= oldest.timeline.serial ? 'first' : 'gap';
    return this.#frames[fork.tick - oldest.tick]?.timeline.serial === fork.serial ? 'rollback' : 'gap';
  }

  #undoFrom(tick: number): void {
    for (const { undos } of this.#frames.splice(tick - this.#frames[0].tick).reverse()) {
      for (const undo of undos.reverse()) undo();
    }
  }
}

/**
 * Makes an operator that emits the events of each frame. `start` makes the state of one subscription, and returns the
 * function that reads its frames. It runs again if a rollback undoes every frame that the subscription has seen.
 *
 * @example
 * ```ts
 * import { createWorld, type Frame, op, perFrame } from 'rx-spatial';
 *
 * const castsSoFar = perFrame(() => {
 *   let count = 0;
 *   return (frame: Frame, _arrival, onUndo) => {
 *     const before = count;
 *     onUndo(() => (count = before));
 *     count += frame.casts.length;
 *     return [count];
 *   };
 * });
 *
 * const world = createWorld();
 * world.frames$.pipe(castsSoFar).subscribe(console.log);
 * world.step(op.cast('shout', { origin: { x: 0, y: 0 }, direction: { x: 1, y: 0 }, angle: 1, radius: 5 }));
 * ```
 */
export function perFrame<F extends FrameTime, E>(start: () => FrameReader<F, E>): OperatorFunction<F, E> {
  if (typeof start !== 'function') refuse('start', 'a function', start);
  function newReader(): FrameReader<F, E> {
    const read = start();
    return typeof read === 'function' ? read : refuse('what start returns', 'a function of a frame', read);
  }
  return (frames) =>
    defer(() => {
      const seen = new SeenFrames();
      let read = newReader();
      let used = false;
      return frames.pipe(
        concatMap((frame) => {
          const arrival = seen.arrive(frame);
          if (arrival === 'first' && used) read = newReader();
          used = true;
          return read(frame, arrival, seen.onUndo);
        }),
      );
    });
}

/** Whether the frame's own changes lead on from the state of an operator that undoes its work. */
export function isConsecutive(arrival: Arrival): boolean {
  return arrival === 'next' || arrival === 'rollback';
}
