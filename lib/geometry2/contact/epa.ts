// The expanding polytope algorithm (van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game
// Objects", 2001), in the plane. Here the polygon may start flat, with the origin on its edge: distances are signed, and
// a segment is a polygon with an edge in each direction.

import { lengthOf, orient2d } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, STRIDE, supportVertex } from '../shapes/convex.ts';
import { type Separation, setSeparation } from './sat.ts';

/** The support point of the Minkowski difference, b's core minus a's. */
export function supportOf(a: Convex, b: Convex, x: number, y: number): Vec {
  const onA = supportVertex(a, -x, -y);
  const onB = supportVertex(b, x, y);
  return { x: b.vertices[onB] - a.vertices[onA], y: b.vertices[onB + 1] - a.vertices[onA + 1] };
}

/** An anticlockwise polygon of at least two vertices, unless the whole difference is a point. */
function startingPolygon(a: Convex, b: Convex, simplex: readonly Vec[], slack: number): Vec[] {
  const [first, second, third] = simplex;
  if (third) return orient2d(first, second, third) > 0 ? [first, second, third] : [first, third, second];
  if (second) return [first, second];
  const away = ({ x, y }: Vec): number => lengthOf(x - first.x, y - first.y);
  const extremes = [supportOf(a, b, 1, 0), supportOf(a, b, -1, 0), supportOf(a, b, 0, 1), supportOf(a, b, 0, -1)];
  const farthest = extremes.reduce((best, vertex) => (away(vertex) > away(best) ? vertex : best));
  return away(farthest) > slack / 8 ? [first, farthest] : [first];
}

/** An edge of the polygon from its vertex `from` on, with its outward normal and how far inside it the origin is. */
interface Edge {
  readonly from: Vec;
  readonly x: number;
  readonly y: number;
  readonly depth: number;
}

function edgeOf(from: Vec, to: Vec): Edge {
  const length = lengthOf(to.x - from.x, to.y - from.y);
  const x = (to.y - from.y) / length;
  const y = (from.x - to.x) / length;
  return { from, x, y, depth: from.x * x + from.y * y };
}

function nearestEdge(polygon: readonly Edge[]): number {
  let nearest = 0;
  for (let index = 1; index < polygon.length; index++) {
    if (polygon[index].depth < polygon[nearest].depth) nearest = index;
  }
  return nearest;
}

/** Puts a vertex in place of an edge, and drops the neighbours that rounding would leave dented. */
function withVertex(polygon: readonly Edge[], replaced: number, vertex: Vec): Edge[] {
  const edgeAt = (index: number): Edge => polygon[index % polygon.length];
  let first = replaced + 1;
  let last = replaced + polygon.length;
  while (last - first > 1 && orient2d(vertex, edgeAt(first).from, edgeAt(first + 1).from) <= 0) first++;
  while (last - first > 1 && orient2d(edgeAt(last - 1).from, edgeAt(last).from, vertex) <= 0) last--;
  const edges: Edge[] = [];
  for (let index = first; index < last; index++) edges.push(edgeAt(index));
  edges.push(edgeOf(edgeAt(last).from, vertex), edgeOf(vertex, edgeAt(first).from));
  return edges;
}

/** Writes the axis along which cores that meet overlap least. `simplex` is where GJK ended. */
export function expandPolygon(a: Convex, b: Convex, simplex: readonly Vec[], slack: number, out: Separation): void {
  const vertices = startingPolygon(a, b, simplex, slack);
  setSeparation(out, vertices.length > 1 ? -Infinity : 0, 1, 0);
  if (vertices.length === 1) return;
  let polygon = vertices.map((vertex, index) => edgeOf(vertex, vertices[(index + 1) % vertices.length]));
  for (let steps = (2 * (a.end + b.end)) / STRIDE + 4; steps > 0; steps--) {
    const nearest = nearestEdge(polygon);
    const { depth, x, y } = polygon[nearest];
    const vertex = supportOf(a, b, x, y);
    // Every axis tried does separate the cores, so the best of them is sound even if the steps run out.
    const penetration = vertex.x * x + vertex.y * y;
    if (-penetration > out.gap) setSeparation(out, -penetration, -x, -y);
    if (penetration - depth <= slack / 2) return;
    polygon = withVertex(polygon, nearest, vertex);
  }
}
