/**
 * A gap under this share of a pair's size counts as touching. It is some sixteen roundings: enough that bodies which
 * touch on paper still do once turned, and far below any gap that a game could mean.
 */
export const TOUCH_SLACK = 4e-15;

/** Lengths under this count as zero, so that their squares and fourth powers never underflow. */
export const NEGLIGIBLE = 1e-60;

/**
 * Whatever a shortcut relies on (a bounding box, a gap, a distance moved) is made safer by this share of the sizes
 * involved. It dwarfs TOUCH_SLACK and all rounding, so a shortcut never decides a close call.
 */
export const SAFETY = 1e-12;

/** The largest gap that counts as touching, for a pair whose coordinates relative to each other are up to `size`. */
export function slackFor(size: number): number {
  return TOUCH_SLACK * size + NEGLIGIBLE;
}

/** The margin for a shortcut among lengths up to `size`. */
export function marginFor(size: number): number {
  return SAFETY * size + 4 * NEGLIGIBLE;
}
