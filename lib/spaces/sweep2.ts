import { sweepIn } from '../core/sweep.ts';
import type { Body, SweepHit, Vec } from '../core/types/geometry2.ts';
import { space2 } from './space2.ts';

/**
 * Where a body first touches another on a straight way to the position `to`, or undefined if it never does. The answer
 * is that of `frame.sweep`, without a world.
 *
 * @example
 * ```ts
 * import { type Body, sweep } from 'rx-spatial';
 *
 * const ball: Body = { shape: { type: 'circle', radius: 1 }, position: { x: 0, y: 0 } };
 * const wall: Body = { shape: { type: 'box', width: 2, height: 8 }, position: { x: 6, y: 0 } };
 * console.log(sweep(ball, { x: 8, y: 0 }, wall)?.fraction); // 0.5
 * ```
 */
export function sweep(body: Body, to: Vec, other: Body): SweepHit | undefined {
  return sweepIn(space2, body, to, other);
}
