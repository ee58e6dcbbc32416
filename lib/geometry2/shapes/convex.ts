import type { Aabb2 } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** How many numbers a vertex takes: its x and y, then the outward unit normal of the edge that leaves it. */
export const STRIDE = 4;

/**
 * Every point within `radius` of a core: a point (one vertex, no normal), a segment (two vertices, an edge each way)
 * or an anticlockwise polygon.
 */
export interface Convex {
  readonly vertices: number[];
  /** How many numbers of `vertices` are in use. A scratch copy may hold more. */
  end: number;
  radius: number;
}

/** A rotation followed by a translation. */
export interface Transform {
  cos: number;
  sin: number;
  x: number;
  y: number;
}

/** An empty array that V8 already stores as doubles, so that all vertex arrays have one hidden class. */
function emptyVertices(): number[] {
  const vertices = [ANY_DOUBLE];
  vertices.pop();
  return vertices;
}

export function convexOf(points: readonly Vec[], radius = 0): Convex {
  const vertices = emptyVertices();
  for (let index = 0; index < points.length; index++) {
    const { x, y } = points[index];
    const next = points[(index + 1) % points.length];
    const length = Math.max(lengthOf(next.x - x, next.y - y), NEGLIGIBLE * NEGLIGIBLE);
    vertices.push(x, y, (next.y - y) / length, (x - next.x) / length);
  }
  return { vertices: vertices.slice(), end: vertices.length, radius };
}

export function verticesOf({ vertices, end }: Convex): Vec[] {
  const ring: Vec[] = [];
  for (let at = 0; at < end; at += STRIDE) ring.push({ x: vertices[at], y: vertices[at + 1] });
  return ring;
}

export function scratchConvex(): Convex {
  return { vertices: emptyVertices(), end: 0, radius: 0 };
}

export function transformConvex(source: Convex, { cos, sin, x, y }: Transform, out: Convex): Convex {
  const { vertices, end } = source;
  const moved = out.vertices;
  for (let at = 0; at < end; at += STRIDE) {
    moved[at] = cos * vertices[at] - sin * vertices[at + 1] + x;
    moved[at + 1] = sin * vertices[at] + cos * vertices[at + 1] + y;
    moved[at + 2] = cos * vertices[at + 2] - sin * vertices[at + 3];
    moved[at + 3] = sin * vertices[at + 2] + cos * vertices[at + 3];
  }
  out.end = end;
  out.radius = source.radius;
  return out;
}

export function rotated({ x, y }: Vec, { cos, sin }: Transform): Vec {
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

export function transformed(point: Vec, transform: Transform): Vec {
  const { x, y } = rotated(point, transform);
  return { x: x + transform.x, y: y + transform.y };
}

/** Whether it is a point or a segment, without area. */
export function isFlat({ radius, end }: Convex): boolean {
  return radius === 0 && end <= 2 * STRIDE;
}

export function invert({ cos, sin, x, y }: Transform): Transform {
  return { cos, sin: -sin, x: -(cos * x + sin * y), y: sin * x - cos * y };
}

/** The index in `vertices` of the vertex after the one at `at`. */
export function nextVertex({ end }: Convex, at: number): number {
  return at + STRIDE === end ? 0 : at + STRIDE;
}

/** The support function: the index in `vertices` of the vertex farthest along a direction. */
export function supportVertex({ vertices, end }: Convex, x: number, y: number): number {
  let farthest = 0;
  let most = -Infinity;
  for (let at = 0; at < end; at += STRIDE) {
    const along = vertices[at] * x + vertices[at + 1] * y;
    if (along > most) {
      most = along;
      farthest = at;
    }
  }
  return farthest;
}

/** How far the core extends along a direction. */
export function extentAlong({ vertices, end }: Convex, x: number, y: number): number {
  let most = vertices[0] * x + vertices[1] * y;
  for (let at = STRIDE; at < end; at += STRIDE) {
    const along = vertices[at] * x + vertices[at + 1] * y;
    if (along > most) most = along;
  }
  return most;
}

export function aabb2Of(convex: Convex, margin = 0): Aabb2 {
  const padding = convex.radius + margin;
  return {
    minX: -extentAlong(convex, -1, 0) - padding,
    minY: -extentAlong(convex, 0, -1) - padding,
    maxX: extentAlong(convex, 1, 0) + padding,
    maxY: extentAlong(convex, 0, 1) + padding,
  };
}

/** The crossing-number test for a ring, convex or not. A point on the boundary may fall on either side. */
export function surrounds({ vertices, end }: Convex, x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = end - STRIDE; at < end; before = at, at += STRIDE) {
    if (vertices[at + 1] > y === vertices[before + 1] > y) continue;
    const fraction = (y - vertices[before + 1]) / (vertices[at + 1] - vertices[before + 1]);
    if (x < vertices[before] + fraction * (vertices[at] - vertices[before])) inside = !inside;
  }
  return inside && end > 2 * STRIDE;
}
