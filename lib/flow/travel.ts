// What a step costs. The solver and the finished field must agree on that to the last bit.

/** Stands for the distance of a blocked cell. It is below every real one, so no search ever improves it. */
export const BLOCKED = -1;

/** Veltkamp's constant for keeping 36 of a number's 53 bits. */
const SPLITTER = 131_073;

/**
 * The distance of a cell whose step of the given price leads to a cell at `distance`.
 *
 * The price is rounded to 36 bits, so that sums over a hundred thousand like steps are exact: equal ways tie, and a
 * repair stops where a detour costs nothing. A price too small to register still adds the least that does, so
 * distances fall strictly along every way, and one set of them fits a terrain however it was reached.
 */
export function oneStepBefore(distance: number, price: number): number {
  const scaled = price * SPLITTER;
  const rounded = scaled - (scaled - price);
  return distance + Math.max(rounded, distance * Number.EPSILON);
}
