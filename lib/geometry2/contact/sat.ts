// The separating axis test (Ericson, Real-Time Collision Detection, section 5.2.1). Face normals decide whether two cores
// overlap, and how deeply. Round and flat shapes need one more axis, the one through the cores' closest points.

import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { type Convex, extentAlong, nextVertex, STRIDE } from '../shapes/convex.ts';

/** An axis from a to b, and the gap along it: negative for an overlap. */
export interface Separation {
  gap: number;
  x: number;
  y: number;
}

export function scratchSeparation(): Separation {
  return { gap: ANY_DOUBLE, x: ANY_DOUBLE, y: ANY_DOUBLE };
}

export function setSeparation(out: Separation, gap: number, x: number, y: number): void {
  out.gap = gap;
  out.x = x;
  out.y = y;
}

/** Keeps in `best` the face of `own` that the other core is farthest beyond. */
function tryFaces(own: Convex, other: Convex, sign: number, best: Separation): void {
  const { vertices, end } = own;
  if (end === STRIDE) return;
  for (let at = 0; at < end; at += STRIDE) {
    const x = vertices[at + 2];
    const y = vertices[at + 3];
    const gap = -extentAlong(other, -x, -y) - (vertices[at] * x + vertices[at + 1] * y);
    if (gap > best.gap) {
      best.gap = gap;
      best.x = sign * x;
      best.y = sign * y;
    }
  }
}

/** Keeps in `best` the shortest vector from an edge of `own` to a vertex of `other`, with its length squared. */
function tryEdges(own: Convex, other: Convex, sign: number, best: Separation): void {
  const { vertices, end } = own;
  const points = other.vertices;
  for (let at = 0; at < end; at += STRIDE) {
    const next = nextVertex(own, at);
    const normalX = vertices[at + 2];
    const normalY = vertices[at + 3];
    const length = (vertices[next + 1] - vertices[at + 1]) * normalX - (vertices[next] - vertices[at]) * normalY;
    for (let point = 0; point < other.end; point += STRIDE) {
      let x = points[point] - vertices[at];
      let y = points[point + 1] - vertices[at + 1];
      const along = y * normalX - x * normalY;
      // Beside the edge, the vector is along its normal. Past either end, this edge or the next measures to its first vertex.
      if (along > 0 && along < length) {
        const across = x * normalX + y * normalY;
        x = across * normalX;
        y = across * normalY;
      }
      const squared = x * x + y * y;
      if (squared < best.gap) {
        best.gap = squared;
        best.x = sign * x;
        best.y = sign * y;
      }
    }
  }
}

const closest = scratchSeparation();

/** Writes the axis of greatest gap. A gap of more than `enough` may be understated, but never to `enough` or less. */
export function separateBySat(a: Convex, b: Convex, slack: number, enough: number, out: Separation): void {
  const radius = a.radius + b.radius;
  // Two points have no faces: any axis will do when they coincide.
  out.gap = a.end === STRIDE && b.end === STRIDE ? 0 : -Infinity;
  out.x = 1;
  out.y = 0;
  tryFaces(a, b, 1, out);
  tryFaces(b, a, -1, out);
  if (out.gap >= -slack && out.gap - radius <= enough) {
    closest.gap = Infinity;
    tryEdges(a, b, 1, closest);
    if (b.end > STRIDE) tryEdges(b, a, -1, closest);
    const distance = Math.sqrt(closest.gap);
    const faceGap = Math.max(out.gap, 0);
    // A face's normal is better conditioned than a very short vector between vertices, so it wins a tie.
    if (distance - faceGap > slack) {
      out.x = closest.x / distance;
      out.y = closest.y / distance;
    }
    out.gap = Math.max(distance, faceGap);
  }
  out.gap -= radius;
}
