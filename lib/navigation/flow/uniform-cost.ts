// Dijkstra's search for the commonest map: square cells with diagonals, and one cost wherever there is no wall. It
// gives the same bits as the general search in under half the time. It is Dial's algorithm (CACM 12, 1969) with buckets
// one side step wide. A diagonal is shorter than two side steps, so one list of the open cells can stand for the
// buckets: each pass over it settles the cells within one more side step.
import type { Lattice } from '../../geometry2/grid/lattice.ts';
import { BLOCKED, stepCost } from './step-cost.ts';

/** Lowers a cell's distance to `candidate`, lists it if it is newly reached, and returns the length of the list. */
function relax(distances: Float64Array, cell: number, candidate: number, list: Int32Array, length: number): number {
  const distance = distances[cell];
  if (candidate >= distance) return length;
  distances[cell] = candidate;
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
  const sideCost = stepCost(1, cost);
  const diagonalCost = stepCost(Math.SQRT2, cost);
  let length = 0;
  for (let at = 0; at < count; at++) {
    const cell = list[at];
    const distance = distances[cell];
    if (distance >= limit) {
      next[length++] = cell;
      continue;
    }
    const bySide = distance + sideCost;
    const byDiagonal = distance + diagonalCost;
    const left = distances[cell - 1] !== BLOCKED;
    const right = distances[cell + 1] !== BLOCKED;
    length = relax(distances, cell - 1, bySide, next, length);
    length = relax(distances, cell + 1, bySide, next, length);
    const below = cell - stride;
    if (distances[below] !== BLOCKED) {
      length = relax(distances, below, bySide, next, length);
      if (left) length = relax(distances, below - 1, byDiagonal, next, length);
      if (right) length = relax(distances, below + 1, byDiagonal, next, length);
    }
    const above = cell + stride;
    if (distances[above] !== BLOCKED) {
      length = relax(distances, above, bySide, next, length);
      if (left) length = relax(distances, above - 1, byDiagonal, next, length);
      if (right) length = relax(distances, above + 1, byDiagonal, next, length);
    }
  }
  return length;
}

/** Fills in `distances`, which holds 0 at the goals, BLOCKED in blocked cells, and Infinity elsewhere. */
export function solveUniformCost(
  distances: Float64Array,
  lattice: Lattice,
  cost: number,
  goals: readonly number[],
): void {
  const sideCost = stepCost(1, cost);
  let list = Int32Array.from(goals);
  let next = new Int32Array(0);
  for (let count = goals.length, limit = sideCost; count > 0; limit += sideCost) {
    const room = Math.min(count * lattice.steps.length, lattice.size);
    if (next.length < room) next = new Int32Array(Math.min(2 * room, lattice.size));
    count = pass(distances, lattice.stride, cost, limit, list, count, next);
    [list, next] = [next, list];
  }
}
