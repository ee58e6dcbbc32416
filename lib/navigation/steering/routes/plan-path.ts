// One agent's path: the cells of a search, straightened by string pulling (Botea, Muller and Schaeffer, "Near Optimal
// Hierarchical Path-Finding", section 3.4).
import { lengthOf } from '../../../core/math/vec.ts';
import type { Vec } from '../../../core/types/geometry2.ts';
import { PARTS } from './compass.ts';
import { congestionCost } from './congestion.ts';
import type { Way } from './router.ts';

/** A shortcut may cost this much more than what it replaces, since both are only sampled. */
const COST_TOLERANCE = 1.01;

/** The nodes from an agent's entry to the end of its way. Rounding errors are carried over, as in Bresenham's line. */
function trace({ search, entry }: Way): Vec[] {
  const { graph, headings } = search;
  const { offsets } = graph.compass;
  const points = entry.via === undefined ? [] : [graph.terrain.centerOf(entry.via)];
  let error = 0;
  for (let { cell } = entry; ; ) {
    points.push(graph.nodeOf(cell));
    if (search.isEnd(cell)) return points;
    error += headings[cell] % PARTS;
    const turns = error >= PARTS / 2;
    if (turns) error -= PARTS;
    cell += offsets[(Math.floor(headings[cell] / PARTS) + +turns) % offsets.length];
  }
}

function costBetween({ search }: Way, congestion: Int32Array | undefined, from: Vec, to: Vec): number {
  const { lattice, groundCosts, cells } = search.graph.terrain;
  const length = lengthOf(to.x - from.x, to.y - from.y);
  const samples = Math.ceil((4 * length) / lattice.grid.cellSize);
  const along = lattice.orient({ x: (to.x - from.x) / length, y: (to.y - from.y) / length });
  let sum = 0;
  for (let sample = 0.5; sample < samples; sample++) {
    const fraction = sample / samples;
    const cell = lattice.locate({ x: from.x + fraction * (to.x - from.x), y: from.y + fraction * (to.y - from.y) });
    sum += (groundCosts[cell] + cells.minCost * congestionCost(congestion?.[cell] ?? 0, along.x, along.y)) / samples;
  }
  return sum * length;
}

/** The vertices of the path from a point: x, y and the length so far. */
export function pathAlong(
  way: Way,
  start: Vec,
  congestion: Int32Array | undefined,
  isClear: (from: Vec, to: Vec) => boolean,
): number[] {
  const { even, graph } = way.search;
  const points = [start, ...trace(way)];
  const costs = [0];
  for (let at = 1; !even && at < points.length; at++) {
    costs.push(costs[at - 1] + costBetween(way, congestion, points[at - 1], points[at]));
  }
  const canSkip = (from: number, to: number): boolean =>
    to < points.length &&
    (graph.compass.smooth || to === 2) &&
    isClear(points[from], points[to]) &&
    (even || costBetween(way, congestion, points[from], points[to]) <= COST_TOLERANCE * (costs[to] - costs[from]));
  const vertices = [start.x, start.y, 0];
  for (let from = 0, length = 0; from < points.length - 1; ) {
    const to = from + 1 + gallop(1, (skip) => canSkip(from, from + 1 + skip));
    length += lengthOf(points[to].x - points[from].x, points[to].y - points[from].y);
    vertices.push(points[to].x, points[to].y, length);
    from = to;
  }
  return vertices;
}

/** A large multiple of `unit` that passes a test, or 0, by exponential search (Bentley and Yao). */
export function gallop(unit: number, passes: (value: number) => boolean): number {
  let [best, stride] = [0, unit];
  for (; passes(best + stride); stride *= 2) best += stride;
  for (stride /= 2; stride >= unit; stride /= 2) if (passes(best + stride)) best += stride;
  return best;
}
