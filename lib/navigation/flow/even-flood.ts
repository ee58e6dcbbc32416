// The whole search on the commonest ground: square cells with diagonals, and one cost wherever there is no wall. It
// gives the same bits as the general search in under half the time. No step is as long as two others, so one list of
// the cells reached but not settled does for a queue, and each pass over it settles those within one more side step.
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { BLOCKED, priceOf } from './travel.ts';

/** Lowers a cell's distance to `offer`, lists it if it is newly reached, and returns the length of the list. */
function lower(distances: Float64Array, cell: number, offer: number, list: Int32Array, length: number): number {
  const distance = distances[cell];
  if (offer >= distance) return length;
  distances[cell] = offer;
  if (distance !== Infinity) return length;
  list[length] = cell;
  return length + 1;
}

/** Settles the listed cells that are nearer than `limit`, and writes the next list. Returns its length. */
function pass(
  distances: Float64Array,
  stride: number,
  cost: number,
  limit: number,
  list: Int32Array,
  count: number,
  next: Int32Array,
): number {
  const sidePrice = priceOf(1, cost);
  const cornerPrice = priceOf(Math.SQRT2, cost);
  let length = 0;
  for (let at = 0; at < count; at++) {
    const cell = list[at];
    const distance = distances[cell];
    if (distance >= limit) {
      next[length++] = cell;
      continue;
    }
    const bySide = distance + sidePrice;
    const byCorner = distance + cornerPrice;
    const left = distances[cell - 1] !== BLOCKED;
    const right = distances[cell + 1] !== BLOCKED;
    length = lower(distances, cell - 1, bySide, next, length);
    length = lower(distances, cell + 1, bySide, next, length);
    const below = cell - stride;
    if (distances[below] !== BLOCKED) {
      length = lower(distances, below, bySide, next, length);
      if (left) length = lower(distances, below - 1, byCorner, next, length);
      if (right) length = lower(distances, below + 1, byCorner, next, length);
    }
    const above = cell + stride;
    if (distances[above] !== BLOCKED) {
      length = lower(distances, above, bySide, next, length);
      if (left) length = lower(distances, above - 1, byCorner, next, length);
      if (right) length = lower(distances, above + 1, byCorner, next, length);
    }
  }
  return length;
}

/** Fills in `distances`, which holds 0 at the goals, BLOCKED in blocked cells, and Infinity elsewhere. */
export function floodEvenGround(
  distances: Float64Array,
  lattice: Lattice,
  cost: number,
  goals: readonly number[],
): void {
  const sidePrice = priceOf(1, cost);
  let list = Int32Array.from(goals);
  let next = new Int32Array(0);
  for (let count = goals.length, limit = sidePrice; count > 0; limit += sidePrice) {
    const room = Math.min(count * lattice.steps.length, lattice.size);
    if (next.length < room) next = new Int32Array(Math.min(2 * room, lattice.size));
    count = pass(distances, lattice.stride, cost, limit, list, count, next);
    [list, next] = [next, list];
  }
}
