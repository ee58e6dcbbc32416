// Pulls a path taut, as in Han, Uras and Koenig, "Toward a String-Pulling Approach to Path Smoothing on Grid Graphs"
// (2020). A bend is cut off where the line across it is clear, and otherwise replaced by the convex hull of the walls in
// its triangle. On uneven ground, cells that cost more than any on the bend count as walls, and a change must save cost.
import { lengthOf } from '../../core/math/vec.ts';
import type { Local } from '../../geometry2/grid/lattice.ts';
import { TOUCH_DEPTH } from './line-of-sight.ts';
import type { SearchMap } from './search-map.ts';
import { segmentCost } from './segment-cost.ts';
import { SKIN, vertexOf, type Waypoint } from './waypoint.ts';

/** Costs that differ by less than this fraction are equal. New bends must save ten times as much, so the loop ends. */
const COST_TOLERANCE = 1e-13;

/** Twice the signed area of a triangle: positive if it turns left. */
function turnOf(a: Local, b: Local, c: Local): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function distanceBetween(a: Local, b: Local): number {
  return lengthOf(b.x - a.x, b.y - a.y);
}

/** Whether the path bends at a wall's vertex, with that wall on the inside of the bend. */
function wrapsWall(a: Local, b: Waypoint, c: Local): boolean {
  if (b.outward === undefined) return false;
  const inside = { x: b.x - b.outward.x, y: b.y - b.outward.y };
  const turn = turnOf(a, b, c);
  return turn * turnOf(a, b, inside) > 0 && turn * turnOf(b, c, inside) > 0;
}

/** Adds the convex hull of the points on one side of a chord, in order from a to c, by quickhull (Eddy, 1977). */
function addHull(a: Local, c: Local, side: number, points: readonly Waypoint[], hull: Waypoint[]): void {
  const outside: Waypoint[] = [];
  let farthest: Waypoint | undefined;
  let most = 0;
  const least = (TOUCH_DEPTH / 4) * distanceBetween(a, c);
  for (const point of points) {
    const height = side * turnOf(a, point, c);
    if (height <= least) continue;
    outside.push(point);
    if (height <= most) continue;
    most = height;
    farthest = point;
  }
  if (farthest === undefined) return;
  addHull(a, farthest, side, outside, hull);
  hull.push(farthest);
  addHull(farthest, c, side, outside, hull);
}

/** Shortens paths on one map. */
export class StringPuller {
  readonly #map: SearchMap;
  /** How far the path keeps from blocked cells during the search, and when finished. */
  readonly #margin: number;
  readonly #exactMargin: number;
  /** Whether costs count, and not only lengths. */
  readonly #weighted: boolean;

  constructor(map: SearchMap, margin: number, exactMargin: number, weighted: boolean) {
    this.#map = map;
    this.#margin = margin;
    this.#exactMargin = exactMargin;
    this.#weighted = weighted;
  }

  /** Each point must have a clear line to the next. So it is in the result, which has the same ends. */
  pull(points: readonly Waypoint[]): Waypoint[] {
    const done = [points[0]];
    const pending = points.slice(1).reverse();
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const count = done.length;
      const shortcut = count < 2 ? undefined : this.#shortcut(done[count - 2], done[count - 1], next);
      if (shortcut === undefined) done.push(next);
      else {
        done.pop();
        pending.push(next);
        for (let at = shortcut.length - 1; at >= 0; at--) pending.push(shortcut[at]);
      }
    }
    return done;
  }

  /** The points to put in place of b, or undefined if it stays. */
  #shortcut(a: Waypoint, b: Waypoint, c: Waypoint): Waypoint[] | undefined {
    const { sight } = this.#map;
    const cost = this.#costOf(a, b) + this.#costOf(b, c);
    if (sight.isClear(a, c, this.#margin) && this.#costOf(a, c) <= cost * (1 + COST_TOLERANCE)) return [];
    if (wrapsWall(a, b, c)) return undefined;
    const hull: Waypoint[] = [];
    const side = Math.sign(turnOf(a, b, c));
    addHull(a, c, side, this.#verticesIn(a, b, c, side), hull);
    let hullCost = 0;
    // Rounding could cost the hull a vertex, so each of its edges is tested.
    for (let at = 0, from = a; at <= hull.length; from = hull[at++]) {
      const to = at < hull.length ? hull[at] : c;
      if (!sight.isClear(from, to, this.#margin)) return undefined;
      hullCost += this.#costOf(from, to);
    }
    return hullCost < cost * (1 - 10 * COST_TOLERANCE) ? hull : undefined;
  }

  #costOf(a: Local, b: Local): number {
    return distanceBetween(a, b) * (this.#weighted ? segmentCost(this.#map, a, b).mean : 1);
  }

  /** The vertices in a triangle of the cells to go round, less some that cannot be on their hull. */
  #verticesIn(a: Local, b: Local, c: Local, side: number): Waypoint[] {
    const map = this.#map;
    const { lattice, blocked, costs } = map;
    const maxCost = this.#weighted ? Math.max(segmentCost(map, a, b).max, segmentCost(map, b, c).max) : Infinity;
    const [lengthAB, lengthBC] = [distanceBetween(a, b), distanceBetween(b, c)];
    const vertices: Waypoint[] = [];
    const addCell = (cell: number, line: number, margin: number, exactMargin: number, slack: number): void => {
      const x = cell - lattice.indexOf(0, line) + lattice.shiftOf(line);
      const y = line * lattice.pitch;
      for (const outward of lattice.vertices) {
        const point = { x: x + outward.x * (1 + 2 * margin), y: y + outward.y * (1 + 2 * margin) };
        if (side * turnOf(a, point, c) <= 0) continue;
        if (side * turnOf(a, b, point) < -slack * lengthAB || side * turnOf(b, c, point) < -slack * lengthBC) continue;
        vertices.push(vertexOf(x, y, outward, margin, exactMargin));
      }
    };
    map.sight.scanTriangle(a, b, c, this.#margin, (line, from, to) => {
      const first = blocked.next(from, to);
      if (first <= to) {
        addCell(first, line, this.#margin, this.#exactMargin, TOUCH_DEPTH);
        const last = blocked.previous(to, first);
        if (last > first) addCell(last, line, this.#margin, this.#exactMargin, TOUCH_DEPTH);
      }
      if (maxCost >= map.maxCost) return;
      for (let cell = from; cell <= to; cell++) {
        // A diagonal step may touch a costly cell, whose grown vertex is then just outside the triangle.
        if (costs.at(cell) > maxCost && !blocked.has(cell)) addCell(cell, line, SKIN, 0, 2 * SKIN);
      }
    });
    return vertices;
  }
}
