// A polygon's points as users list them, made into an anticlockwise ring without repeated or collinear points.
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf, orient2d, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** A point this near a chord, as a fraction of the ring's extent, lies on it: a midpoint computed in floats does. */
const ON_CHORD = 2 * Number.EPSILON;

/** Positive for an anticlockwise ring. */
export function areaOf(ring: readonly Vec[]): number {
  let twice = 0;
  for (let index = 2; index < ring.length; index++) twice += orient2d(ring[0], ring[index - 1], ring[index]);
  return twice / 2;
}

const flush = (value: number): number => (Math.abs(value) < NEGLIGIBLE ? 0 : value);

/** The order of a sweep line: by x, and then by y. */
export function bySweepOrder(a: Vec, b: Vec): number {
  return a.x - b.x || a.y - b.y;
}

function onLine(a: Vec, b: Vec, point: Vec, tolerance: number): boolean {
  return Math.abs(orient2d(a, b, point)) <= tolerance * lengthOf(b.x - a.x, b.y - a.y);
}

/** Whether `point` lies on the segment from `before` to `after`. The tip of a spike is collinear too, but is kept. */
export function isRedundant(before: Vec, point: Vec, after: Vec, tolerance: number): boolean {
  const onward = (point.x - before.x) * (after.x - point.x) + (point.y - before.y) * (after.y - point.y) >= 0;
  return onward && onLine(before, after, point, tolerance);
}

/** The two ends of points that all lie on a line, the one point of those that coincide, or else undefined. */
function asFlat(points: readonly Vec[], tolerance: number): Vec[] | undefined {
  const farthestFrom = (from: Vec): Vec => {
    const away = ({ x, y }: Vec): number => lengthOf(x - from.x, y - from.y);
    return points.reduce((best, point) => (away(point) > away(best) ? point : best));
  };
  const first = farthestFrom(points[0]);
  const last = farthestFrom(first);
  if (samePoint(first, last)) return [first];
  return points.every((point) => onLine(first, last, point, tolerance)) ? [first, last].sort(bySweepOrder) : undefined;
}

/** Drops repeated and collinear points, and winds the rest anticlockwise. One or two points are left of a flat ring. */
export function tidyRing(listed: readonly Vec[]): Vec[] {
  const points = listed.map(({ x, y }) => ({ x: flush(x), y: flush(y) }));
  const tolerance = ON_CHORD * points.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
  const flat = asFlat(points, tolerance);
  if (flat) return flat;

  const ring: Vec[] = [];
  for (const point of points) {
    if (ring.length > 0 && samePoint(ring[ring.length - 1], point)) continue;
    while (ring.length > 1 && isRedundant(ring[ring.length - 2], ring[ring.length - 1], point, tolerance)) ring.pop();
    ring.push(point);
  }
  // The same again where the ring closes.
  let start = 0;
  while (ring.length - start > 2) {
    const last = ring.length - 1;
    if (isRedundant(ring[last - 1], ring[last], ring[start], tolerance)) ring.pop();
    else if (isRedundant(ring[last], ring[start], ring[start + 1], tolerance)) start++;
    else break;
  }
  const vertices = ring.slice(start);
  return areaOf(vertices) < 0 ? vertices.reverse() : vertices;
}

/** Whether a tidy ring turns left at every vertex and, unlike a star, goes round only once. */
export function isConvex(ring: readonly Vec[]): boolean {
  let windings = 0;
  for (let index = 0; index < ring.length && ring.length > 2; index++) {
    const point = ring[(index + 1) % ring.length];
    const after = ring[(index + 2) % ring.length];
    if (orient2d(ring[index], point, after) <= 0) return false;
    if (bySweepOrder(point, ring[index]) < 0 && bySweepOrder(point, after) < 0) windings++;
  }
  return windings <= 1;
}
