// What a step costs. The solver and the finished field must agree on that to the last bit.

/** Stands for the distance of a blocked cell. It is below every real one, so no search ever improves it. */
export const BLOCKED = -1;

/** Veltkamp's constant for keeping 36 of a number's 53 bits. */
const SPLITTER = 131_073;

/**
 * A step's length times its cost, rounded to 36 bits so that sums over a hundred thousand like steps are exact: equal
 * paths tie, and a repair stops where a detour costs nothing.
 */
export function stepCost(length: number, cost: number): number {
  const exact = length * cost;
  const scaled = exact * SPLITTER;
  return scaled - (scaled - exact);
}

/**
 * The distance of a cell whose step leads to a cell at `distance`. A cost too small to register still adds the least
 * that does, so distances fall strictly along every path, and only one set of them fits a cost field.
 */
export function distanceVia(distance: number, length: number, cost: number): number {
  return distance + Math.max(stepCost(length, cost), distance * Number.EPSILON);
}
