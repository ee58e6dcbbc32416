/**
 * A gap under this fraction of a pair's size counts as touching. It is some sixteen roundings: enough that bodies which
 * touch on paper still do once turned, and far below any gap that a game could mean.
 */
export const TOUCH_SLACK = 4e-15;

/** Lengths under this count as zero, so that their squares and fourth powers never underflow. */
export const NEGLIGIBLE = 1e-60;

/**
 * Every conservative bound (an AABB, a gap, a distance moved) is padded by this fraction of the sizes involved.
 * It dwarfs TOUCH_SLACK and all rounding, so an early exit never decides a close call.
 */
export const SAFETY = 1e-12;

/**
 * A ray or a sector counts toward a tolerance with at most this many times the distance of what it is tested against.
 * The rest of it meets nothing, and a range of 1e15 that stands for "unlimited" must not blur what is near.
 */
export const RELEVANT_RANGE = 1024;

/** The largest gap that counts as touching, for a pair whose coordinates relative to each other are up to `size`. */
export function slackFor(size: number): number {
  return TOUCH_SLACK * size + NEGLIGIBLE;
}

/** The padding of a conservative bound among lengths up to `size`. */
export function marginFor(size: number): number {
  return SAFETY * size + 4 * NEGLIGIBLE;
}
