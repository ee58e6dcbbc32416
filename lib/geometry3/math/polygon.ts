// Convex polygons in a plane, for flat hulls and contact patches. A ring is a polygon's vertices in order, and may
// be as little as a segment or a point.
import { lengthOf, orient2d, samePoint } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** Clipping costs the product of the vertices, so a ring with more than this is taken in halves. */
const FEW_VERTICES = 32;

/** A vertex is sharp if the cosine of the angle between its edges' directions is under this. */
const SHARP = -0.9;

function chainOf<T extends Vec>(sorted: readonly T[]): T[] {
  const chain: T[] = [];
  for (const point of sorted) {
    while (chain.length > 1 && orient2d(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
}

/** The vertices of the points' hull, anticlockwise, by Andrew's monotone chain. */
export function convexHull2<T extends Vec>(points: readonly T[]): T[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  if (samePoint(sorted[0], sorted[sorted.length - 1])) return [sorted[0]];
  return chainOf(sorted).concat(chainOf(sorted.reverse()));
}

function pointBetween(from: Vec, to: Vec, fraction: number): Vec {
  const clamped = Math.min(1, Math.max(0, fraction || 0));
  return { x: from.x + (to.x - from.x) * clamped, y: from.y + (to.y - from.y) * clamped };
}

/** How far a point is from a segment. */
function distanceToSegment(point: Vec, from: Vec, to: Vec): number {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const nearest = pointBetween(from, to, ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y));
  return lengthOf(point.x - nearest.x, point.y - nearest.y);
}

/** The convex hull of the points, without the vertices that stand out by no more than the tolerance. */
export function simplifiedHull(points: readonly Vec[], tolerance: number): readonly Vec[] {
  if (points.length < 2) return points;
  const ring = convexHull2(points);
  for (let index = ring.length - 1; index >= 0 && ring.length > 1; index--) {
    const before = ring[(index + ring.length - 1) % ring.length];
    if (distanceToSegment(ring[index], before, ring[(index + 1) % ring.length]) <= tolerance) ring.splice(index, 1);
  }
  return ring;
}

/** The part of a ring that `beyondOf` puts within the tolerance. Its sides are cut where that gives `cutAt`. */
function clip(ring: readonly Vec[], beyondOf: (point: Vec) => number, tolerance: number, cutAt: number): Vec[] {
  const beyond = ring.map(beyondOf);
  const kept: Vec[] = [];
  for (let index = 0; index < ring.length; index++) {
    const next = (index + 1) % ring.length;
    if (beyond[index] <= tolerance) kept.push(ring[index]);
    if (beyond[index] <= tolerance === beyond[next] <= tolerance) continue;
    kept.push(pointBetween(ring[index], ring[next], (beyond[index] - cutAt) / (beyond[index] - beyond[next])));
  }
  return kept;
}

function directionBetween(from: Vec, to: Vec): Vec {
  const length = lengthOf(to.x - from.x, to.y - from.y);
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/** A measure of how far points are beyond `limit`, along (x, y). */
function pastLine(limit: Vec, x: number, y: number): (point: Vec) => number {
  const length = lengthOf(x, y);
  return (point) => ((point.x - limit.x) * x + (point.y - limit.y) * y) / length;
}

/** Points whose hull is the part of a ring within another. After Sutherland and Hodgman. */
function clipToRing(ring: readonly Vec[], border: readonly Vec[], tolerance: number, cutAt: number): readonly Vec[] {
  if (border.length > FEW_VERTICES) {
    const middle = border.length >> 1;
    return [border.slice(0, middle + 1), border.slice(middle).concat(border[0])].flatMap((half) => {
      const [from, to] = [half[half.length - 1], half[0]];
      const part = clip(ring, pastLine(from, to.y - from.y, from.x - to.x), tolerance, cutAt);
      return clipToRing(part, half, tolerance, cutAt);
    });
  }
  let part = ring;
  let arriving = directionBetween(border[border.length - 1], border[0]);
  for (const [index, vertex] of border.entries()) {
    const leaving = directionBetween(vertex, border[(index + 1) % border.length]);
    part = clip(part, pastLine(vertex, leaving.y, -leaving.x), tolerance, cutAt);
    // Far past a sharp vertex, or a segment's end, a point is still within the tolerance of both sides.
    if (arriving.x * leaving.x + arriving.y * leaving.y < SHARP) {
      part = clip(part, pastLine(vertex, arriving.x - leaving.x, arriving.y - leaving.y), tolerance, cutAt);
    }
    arriving = leaving;
  }
  return part;
}

/** The vertices of the intersection of two rings, if they have one. */
export function intersectConvex(first: readonly Vec[], second: readonly Vec[], tolerance: number): readonly Vec[] {
  const [ring, border] = first.length <= second.length ? [first, second] : [second, first];
  if (border.length === 1) return distanceToSegment(ring[0], border[0], border[0]) <= tolerance ? ring : [];
  const part = clipToRing(ring, border, tolerance, 0);
  // Where sides are almost parallel, rounding moves their crossing a long way, and an exact cut can leave nothing.
  return simplifiedHull(part.length > 0 ? part : clipToRing(ring, border, tolerance, tolerance / 2), tolerance);
}
