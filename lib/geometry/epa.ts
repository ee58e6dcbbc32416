// Van den Bergen's expanding polytope algorithm (2001), in the plane. Here the polygon may start flat, with the origin
// on its edge: distances are signed, and a segment is a polygon with an edge each way.
import { type Convex, farthestCorner, STRIDE } from './convex.ts';
import { turning } from './ring.ts';
import type { Separation } from './sat.ts';
import type { Vec } from './types.ts';
import { lengthOf } from './vec.ts';

/** The corner of b's core minus a's that is farthest along a direction. */
export function supportOf(a: Convex, b: Convex, x: number, y: number): Vec {
  const onA = farthestCorner(a, -x, -y);
  const onB = farthestCorner(b, x, y);
  return { x: b.corners[onB] - a.corners[onA], y: b.corners[onB + 1] - a.corners[onA + 1] };
}

/** An anticlockwise polygon of at least two corners, unless the whole difference is a point. */
function startingPolygon(a: Convex, b: Convex, simplex: readonly Vec[], slack: number): Vec[] {
  const [first, second, third] = simplex;
  if (third) return turning(first, second, third) > 0 ? [first, second, third] : [first, third, second];
  if (second) return [first, second];
  const away = ({ x, y }: Vec): number => lengthOf(x - first.x, y - first.y);
  const extremes = [supportOf(a, b, 1, 0), supportOf(a, b, -1, 0), supportOf(a, b, 0, 1), supportOf(a, b, 0, -1)];
  const farthest = extremes.reduce((best, corner) => (away(corner) > away(best) ? corner : best));
  return away(farthest) > slack / 8 ? [first, farthest] : [first];
}

/** The edge whose line the origin is least far inside. */
function nearestEdge(polygon: readonly Vec[]): { index: number; depth: number; x: number; y: number } {
  let nearest = { index: 0, depth: Infinity, x: 1, y: 0 };
  for (const [index, from] of polygon.entries()) {
    const to = polygon[(index + 1) % polygon.length];
    const length = lengthOf(to.x - from.x, to.y - from.y);
    const x = (to.y - from.y) / length;
    const y = (from.x - to.x) / length;
    const depth = from.x * x + from.y * y;
    if (depth < nearest.depth) nearest = { index, depth, x, y };
  }
  return nearest;
}

/** Puts a corner after the given one, and drops the neighbours that rounding would leave dented. */
function withCorner(polygon: readonly Vec[], after: number, corner: Vec): Vec[] {
  const chain = [...polygon.slice(after + 1), ...polygon.slice(0, after + 1)];
  while (chain.length > 2 && turning(corner, chain[0], chain[1]) <= 0) chain.shift();
  while (chain.length > 2 && turning(chain[chain.length - 2], chain[chain.length - 1], corner) <= 0) chain.pop();
  return [...chain, corner];
}

/** Writes the axis along which cores that meet overlap least. `simplex` is where GJK ended. */
export function expandPolygon(a: Convex, b: Convex, simplex: readonly Vec[], slack: number, out: Separation): void {
  let polygon = startingPolygon(a, b, simplex, slack);
  Object.assign(out, { gap: polygon.length > 1 ? -Infinity : 0, x: 1, y: 0 });
  for (let steps = (2 * (a.end + b.end)) / STRIDE + 4; steps > 0 && polygon.length > 1; steps--) {
    const { index, depth, x, y } = nearestEdge(polygon);
    const corner = supportOf(a, b, x, y);
    // Every axis tried is a true way out, so the best of them is sound even if the steps run out.
    const wayOut = corner.x * x + corner.y * y;
    if (-wayOut > out.gap) Object.assign(out, { gap: -wayOut, x: -x, y: -y });
    if (wayOut - depth <= slack / 2) return;
    polygon = withCorner(polygon, index, corner);
  }
}
