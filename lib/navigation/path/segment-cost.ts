// The cost of a straight line, by the traversal of Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing"
// (1987), with the sides of any lattice in place of their axes.
import { lengthOf } from '../../core/math/vec.ts';
import type { Local } from '../../geometry2/grid/lattice.ts';
import type { SearchMap } from './search-map.ts';
import type { Waypoint } from './waypoint.ts';

/** In cell sizes. A shorter piece of a segment is rounding at a cell's vertex, which a huge cost must not magnify. */
const MIN_PIECE = 1e-9;

export interface SegmentCost {
  /** The mean and the greatest cost of the cells that it crosses, the mean by length. */
  readonly mean: number;
  readonly max: number;
}

/** For a segment that enters no wall. */
export function segmentCost({ lattice, costs }: SearchMap, a: Local, b: Local): SegmentCost {
  const { sides } = lattice;
  const length = lengthOf(b.x - a.x, b.y - a.y);
  let cell = lattice.locateLocal(a);
  if (length <= MIN_PIECE) return { mean: costs.at(cell), max: costs.at(cell) };
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  let { x, y } = lattice.centerOf(cell);
  let [sum, counted, max] = [0, 0, 0];
  for (let entry = 0; entry < length; ) {
    let exit = Infinity;
    let exitSide = sides[0];
    for (const side of sides) {
      const { direction } = side;
      const speed = direction.x * dx + direction.y * dy;
      if (speed <= MIN_PIECE) continue;
      const along = (0.5 - direction.x * (a.x - x) - direction.y * (a.y - y)) / speed;
      if (along >= exit) continue;
      exit = along;
      exitSide = side;
    }
    const piece = Math.min(exit, length) - entry;
    const cost = costs.at(cell);
    if (piece > MIN_PIECE && cost < Infinity) {
      sum += piece * cost;
      counted += piece;
      if (cost > max) max = cost;
    }
    entry = Math.max(entry, exit);
    cell += exitSide.offset;
    x += exitSide.direction.x;
    y += exitSide.direction.y;
  }
  return { mean: counted > 0 ? sum / counted : max, max };
}

/** The cost of a finished path, in cell sizes. Its waypoints tell on which side of a border each leg runs. */
export function pathCost(map: SearchMap, points: readonly Waypoint[]): number {
  let cost = 0;
  for (let at = 1; at < points.length; at++) {
    const [a, b] = [points[at - 1], points[at]];
    cost += lengthOf(b.exact.x - a.exact.x, b.exact.y - a.exact.y) * segmentCost(map, a, b).mean;
  }
  return cost;
}
