// A body's travel sums how far any of its points can have moved. A pair found with a gap or depth of g cannot change its
// verdict before the travels of the two have grown by g between them. Travel is rounded up and that threshold down, so
// that rounding can only bring a test forward.

const ROUND_UP = 1 + 4 * Number.EPSILON;
const ROUND_DOWN = 1 - 4 * Number.EPSILON;

export function travelAfter(travel: number, motion: number): number {
  return (travel + motion) * ROUND_UP;
}

/** The sum of two travels at which a pair must be tested again. */
export function dueAfter(travels: number, gap: number): number {
  return (travels + Math.abs(gap)) * ROUND_DOWN;
}
