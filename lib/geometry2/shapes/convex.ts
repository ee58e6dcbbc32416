import type { Rect } from '../../core/aabb.ts';
import { NEGLIGIBLE } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** Numbers a corner: its x and y, then the outward unit normal of the edge that leaves it. */
export const STRIDE = 4;

/**
 * Every point within `radius` of a core: a point (one corner, no normal), a segment (two corners, an edge each way)
 * or an anticlockwise polygon.
 */
export interface Convex {
  readonly corners: number[];
  /** Where the corners end. A scratch copy has room to spare. */
  end: number;
  radius: number;
}

/** A turn followed by a shift. */
export interface Transform {
  cos: number;
  sin: number;
  x: number;
  y: number;
}

/** Starts from a fraction so that engines store every list of corners alike, as doubles, whatever it holds later. */
function emptyCorners(): number[] {
  const corners = [0.5];
  corners.pop();
  return corners;
}

export function convexOf(points: readonly Vec[], radius = 0): Convex {
  const corners = emptyCorners();
  for (let index = 0; index < points.length; index++) {
    const { x, y } = points[index];
    const next = points[(index + 1) % points.length];
    const length = Math.max(lengthOf(next.x - x, next.y - y), NEGLIGIBLE * NEGLIGIBLE);
    corners.push(x, y, (next.y - y) / length, (x - next.x) / length);
  }
  return { corners: corners.slice(), end: corners.length, radius };
}

export function cornersOf({ corners, end }: Convex): Vec[] {
  const ring: Vec[] = [];
  for (let at = 0; at < end; at += STRIDE) ring.push({ x: corners[at], y: corners[at + 1] });
  return ring;
}

export function scratchConvex(): Convex {
  return { corners: emptyCorners(), end: 0, radius: 0 };
}

export function transformConvex(source: Convex, { cos, sin, x, y }: Transform, out: Convex): Convex {
  const { corners, end } = source;
  const moved = out.corners;
  for (let at = 0; at < end; at += STRIDE) {
    moved[at] = cos * corners[at] - sin * corners[at + 1] + x;
    moved[at + 1] = sin * corners[at] + cos * corners[at + 1] + y;
    moved[at + 2] = cos * corners[at + 2] - sin * corners[at + 3];
    moved[at + 3] = sin * corners[at + 2] + cos * corners[at + 3];
  }
  out.end = end;
  out.radius = source.radius;
  return out;
}

/** Whether it is a point or a segment, without area. */
export function isFlat({ radius, end }: Convex): boolean {
  return radius === 0 && end <= 2 * STRIDE;
}

export function invert({ cos, sin, x, y }: Transform): Transform {
  return { cos, sin: -sin, x: -(cos * x + sin * y), y: sin * x - cos * y };
}

/** Where in `corners` the corner after the one at `at` is. */
export function nextCorner({ end }: Convex, at: number): number {
  return at + STRIDE === end ? 0 : at + STRIDE;
}

/** Where in `corners` the corner farthest along a direction is. */
export function farthestCorner({ corners, end }: Convex, x: number, y: number): number {
  let farthest = 0;
  let most = -Infinity;
  for (let at = 0; at < end; at += STRIDE) {
    const along = corners[at] * x + corners[at + 1] * y;
    if (along > most) {
      most = along;
      farthest = at;
    }
  }
  return farthest;
}

/** How far the core extends along a direction. */
export function extentAlong({ corners, end }: Convex, x: number, y: number): number {
  let most = corners[0] * x + corners[1] * y;
  for (let at = STRIDE; at < end; at += STRIDE) {
    const along = corners[at] * x + corners[at + 1] * y;
    if (along > most) most = along;
  }
  return most;
}

export function rectOf(convex: Convex, margin = 0): Rect {
  const padding = convex.radius + margin;
  return {
    minX: -extentAlong(convex, -1, 0) - padding,
    minY: -extentAlong(convex, 0, -1) - padding,
    maxX: extentAlong(convex, 1, 0) + padding,
    maxY: extentAlong(convex, 0, 1) + padding,
  };
}

/** Whether a ring of corners, convex or not, surrounds a point. Too close to call on the outline itself. */
export function surrounds({ corners, end }: Convex, x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = end - STRIDE; at < end; before = at, at += STRIDE) {
    if (corners[at + 1] > y === corners[before + 1] > y) continue;
    const share = (y - corners[before + 1]) / (corners[at + 1] - corners[before + 1]);
    if (x < corners[before] + share * (corners[at] - corners[before])) inside = !inside;
  }
  return inside && end > 2 * STRIDE;
}
