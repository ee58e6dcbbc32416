// A body's motion bound sums how far any of its points can have moved. A pair found with a gap or depth of g cannot
// change its verdict before the two bounds have grown by g between them. Bounds are rounded up and that threshold down,
// so that rounding can only bring a test forward.
import { SAFETY } from '../../core/math/tolerance.ts';
import type { Placed, Space } from '../../core/space.ts';

const ROUND_UP = 1 + 4 * Number.EPSILON;
const ROUND_DOWN = 1 - 4 * Number.EPSILON;

/** At least as far as a position has moved. The second term also catches a step whose square is lost. */
export function shiftOf(
  axes: number,
  poses: Float64Array,
  at: number,
  earlier: Float64Array,
  earlierAt: number,
): number {
  const x = poses[at] - earlier[earlierAt];
  const y = poses[at + 1] - earlier[earlierAt + 1];
  const z = axes === 3 ? poses[at + 2] - earlier[earlierAt + 2] : 0;
  return Math.sqrt(x * x + y * y + z * z) + SAFETY * (Math.abs(x) + Math.abs(y) + Math.abs(z));
}

/** At least as far as any point of a body is from where it was at an earlier pose. */
export function motionOf(
  space: Space,
  { prepared, poses, at }: Placed,
  earlier: Float64Array,
  earlierAt: number,
): number {
  const shift = shiftOf(space.dimension, poses, at, earlier, earlierAt);
  return shift + prepared.coreBoundingRadius * space.turn(poses, at, earlier, earlierAt);
}

export function motionBoundAfter(bound: number, motion: number): number {
  return (bound + motion) * ROUND_UP;
}

/** The sum of two motion bounds at which a pair must be tested again. */
export function retestThreshold(bounds: number, separationBound: number): number {
  return (bounds + separationBound) * ROUND_DOWN;
}
