// What a step costs. The solver and the finished field must agree on that to the last bit.

/** Stands for the distance of a blocked cell. It is below every real one, so no search ever improves it. */
export const BLOCKED = -1;

/** Veltkamp's constant for keeping 36 of a number's 53 bits. */
const SPLITTER = 131_073;

/**
 * A step's length times its cost, rounded to 36 bits so that sums over a hundred thousand like steps are exact: equal
 * ways tie, and a repair stops where a detour costs nothing.
 */
export function priceOf(length: number, cost: number): number {
  const price = length * cost;
  const scaled = price * SPLITTER;
  return scaled - (scaled - price);
}

/**
 * The distance of a cell whose step leads to a cell at `distance`. A price too small to register still adds the least
 * that does, so distances fall strictly along every way, and only one set of them fits a terrain.
 */
export function oneStepBefore(distance: number, length: number, cost: number): number {
  return distance + Math.max(priceOf(length, cost), distance * Number.EPSILON);
}
