// Gilbert, Johnson and Keerthi's distance search (1988) on the Minkowski difference of two cores, b minus a. Radii are
// taken off afterwards, so round shapes converge in a few steps too, and EPA runs only when the cores meet.

import { lengthOf, orient2d, samePoint, ZERO } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, STRIDE } from '../shapes/convex.ts';
import { expandPolygon, supportOf } from './epa.ts';
import { type Separation, setSeparation } from './sat.ts';

/** The one or two vertices of the simplex that are nearest the origin, with their direction and distance from it. */
interface Nearest extends Separation {
  readonly simplex: readonly Vec[];
}

function nearestOfVertex(vertex: Vec): Nearest {
  const gap = lengthOf(vertex.x, vertex.y);
  return { gap, x: vertex.x / gap, y: vertex.y / gap, simplex: [vertex] };
}

function nearestOfEdge(from: Vec, to: Vec): Nearest {
  const x = to.x - from.x;
  const y = to.y - from.y;
  if (from.x * x + from.y * y >= 0) return nearestOfVertex(from);
  if (to.x * x + to.y * y <= 0) return nearestOfVertex(to);
  // Cross product over length, and the edge's normal: both stay accurate however near the origin is.
  const length = lengthOf(x, y);
  const across = (from.x * y - from.y * x) / length;
  const side = across < 0 ? -1 : 1;
  return { gap: side * across, x: (side * y) / length, y: (-side * x) / length, simplex: [from, to] };
}

function holdsOrigin(a: Vec, b: Vec, c: Vec): boolean {
  const winding = Math.sign(orient2d(a, b, c));
  const beside = (from: Vec, to: Vec): boolean => winding * orient2d(from, to, ZERO) >= 0;
  return winding !== 0 && beside(a, b) && beside(b, c) && beside(c, a);
}

/** Writes the axis of greatest gap. A gap of more than `enough` may be understated, but never to `enough` or less. */
export function separateByGjk(a: Convex, b: Convex, slack: number, enough: number, out: Separation): void {
  const radius = a.radius + b.radius;
  let nearest = nearestOfVertex(supportOf(a, b, 1, 0));
  let enclosing: readonly Vec[] | undefined;
  out.gap = -Infinity;
  // Each step finds a new vertex of the difference, which has no more of them than both cores together.
  for (let steps = (a.end + b.end) / STRIDE + 4; steps > 0 && nearest.gap > slack; steps--) {
    const { x, y, simplex } = nearest;
    const vertex = supportOf(a, b, -x, -y);
    const gap = vertex.x * x + vertex.y * y;
    if (gap > out.gap) setSeparation(out, gap, x, y);
    if (gap - radius > enough) {
      out.gap -= radius;
      return;
    }
    if (nearest.gap - gap <= slack / 8 || simplex.some((known) => samePoint(known, vertex))) break;
    if (simplex.length === 2 && holdsOrigin(simplex[0], simplex[1], vertex)) {
      enclosing = [simplex[0], simplex[1], vertex];
      break;
    }
    const first = nearestOfEdge(simplex[0], vertex);
    const second = simplex.length === 2 ? nearestOfEdge(simplex[1], vertex) : first;
    nearest = second.gap < first.gap ? second : first;
  }
  if (enclosing) expandPolygon(a, b, enclosing, slack, out);
  else if (nearest.gap <= slack) {
    expandPolygon(a, b, nearest.simplex, slack, out);
    if (out.gap >= -slack) out.gap = nearest.gap;
  } else out.gap = nearest.gap;
  out.gap -= radius;
}
