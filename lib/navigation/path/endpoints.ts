// The ends of a path: which open cell each is in, how near it is to a wall, and what stands in for one that is blocked.
// All lengths are in cell sizes.
import { TOUCH_SLACK } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Lattice, type Local, OUTSIDE } from '../../geometry2/grid/lattice.ts';
import { BORDER_SLACK } from '../flow/rasterize.ts';
import type { SearchMap } from './search-map.ts';

/** A point in an open cell. */
export interface Endpoint {
  readonly cell: number;
  readonly point: Local;
}

/** The cell that holds a point of the world. On a border, it is the first that passes `accepts`. */
export function cellTouching(lattice: Lattice, point: Vec, accepts: (cell: number) => boolean): number {
  const own = lattice.locate(point);
  if (own !== OUTSIDE && accepts(own)) return own;
  const slack = BORDER_SLACK * lattice.grid.cellSize + TOUCH_SLACK * (Math.abs(point.x) + Math.abs(point.y));
  for (const vertex of lattice.vertices) {
    const { x, y } = lattice.orient(vertex);
    const cell = lattice.locate({ x: point.x + 2 * slack * x, y: point.y + 2 * slack * y });
    if (cell !== OUTSIDE && accepts(cell)) return cell;
  }
  return OUTSIDE;
}

/** How far a point is outside the cell about a centre, measured square to its sides. It is -0.5 at the centre. */
function gapTo({ sides }: Lattice, point: Local, x: number, y: number): number {
  let most = 0;
  for (const { direction } of sides) most = Math.max(most, direction.x * (point.x - x) + direction.y * (point.y - y));
  return most - 0.5;
}

/** The margin, up to `limit`, that a point keeps from blocked cells. */
export function marginAt({ lattice, blocked, sight }: SearchMap, point: Local, limit: number): number {
  let margin = limit;
  sight.scanTriangle(point, point, point, limit, (line, from, to) => {
    const toX = lattice.shiftOf(line) - lattice.indexOf(0, line);
    for (let cell = from; cell <= to; cell++) {
      if (blocked.has(cell)) margin = Math.min(margin, gapTo(lattice, point, cell + toX, line * lattice.pitch));
    }
  });
  return margin;
}

/** The point nearest to `point` that is at least `margin` inside a cell. */
export function clampToCell(lattice: Lattice, cell: number, point: Local, margin: number): Local {
  const center = lattice.centerOf(cell);
  if (gapTo(lattice, point, center.x, center.y) <= -margin) return point;
  const { vertices } = lattice;
  const scale = 1 - 2 * margin;
  let [nearest, least] = [center, Infinity];
  for (let at = 0; scale > 0 && at < vertices.length; at++) {
    const [a, b] = [vertices[at], vertices[(at + 1) % vertices.length]];
    const [startX, startY] = [center.x + a.x * scale, center.y + a.y * scale];
    const [dx, dy] = [(b.x - a.x) * scale, (b.y - a.y) * scale];
    const along = Math.min(1, Math.max(0, ((point.x - startX) * dx + (point.y - startY) * dy) / (dx * dx + dy * dy)));
    const candidate = { x: startX + along * dx, y: startY + along * dy };
    const distance = lengthOf(candidate.x - point.x, candidate.y - point.y);
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

/** A point of an open cell, near to `point`, that keeps `margin` from blocked cells. It moves along one axis if it can. */
export function clampToOpen(map: SearchMap, cell: number, point: Local, margin: number, inset: number): Local {
  const loose = clampToCell(map.lattice, cell, point, inset);
  if (margin <= inset || map.sight.isClear(loose, loose, margin)) return loose;
  const tight = clampToCell(map.lattice, cell, point, margin);
  const candidates = map.lattice.hex
    ? []
    : [
        { x: tight.x, y: loose.y },
        { x: loose.x, y: tight.y },
      ];
  if (Math.abs(tight.y - loose.y) < Math.abs(tight.x - loose.x)) candidates.reverse();
  return candidates.find((each) => map.sight.isClear(each, each, margin)) ?? tight;
}

/** Of the cells connected to `start`, the one nearest to a point. Lines are tried outward from the point's own. */
export function nearestConnectedCell({ lattice, components }: SearchMap, start: number, point: Local): number {
  const label = components.labelOf(start);
  const middle = Math.min(lattice.lines - 1, Math.max(0, Math.round(point.y / lattice.pitch)));
  let [nearest, least] = [start, Infinity];
  for (const step of [1, -1]) {
    for (let line = step > 0 ? middle : middle - 1; line >= 0 && line < lattice.lines; line += step) {
      const across = Math.max(0, Math.abs(line * lattice.pitch - point.y) - lattice.vertices[1].y);
      if (across >= least) break;
      const along = point.x - lattice.shiftOf(line);
      for (const { from, to } of components.runsIn(line, label)) {
        const place = Math.min(to, Math.max(from, Math.round(along)));
        if (lengthOf(Math.max(0, Math.abs(place - along) - 0.5), across) >= least) continue;
        const cell = lattice.indexOf(place, line);
        const { x, y } = clampToCell(lattice, cell, point, 0);
        const distance = lengthOf(x - point.x, y - point.y);
        if (distance < least) [nearest, least] = [cell, distance];
      }
    }
  }
  return nearest;
}

/**
 * The cells from one that only the clearance blocks to the nearest open one, through no wall, by breadth-first search.
 * Undefined if there is none.
 */
export function routeToOpen({ lattice, blocked, costs }: SearchMap, start: number): number[] | undefined {
  const parents = new Map([[start, OUTSIDE]]);
  for (const cell of parents.keys()) {
    if (!blocked.has(cell)) {
      const route: number[] = [];
      for (let each = cell; each !== OUTSIDE; each = parents.get(each) as number) route.push(each);
      return route.reverse();
    }
    for (const { offset } of lattice.sides) {
      if (costs.at(cell + offset) < Infinity && !parents.has(cell + offset)) parents.set(cell + offset, cell);
    }
  }
  return undefined;
}
