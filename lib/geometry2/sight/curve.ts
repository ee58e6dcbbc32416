// The edges and discs that sight is computed from, in coordinates relative to the eye.

import { cross, dot, lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';

/** A straight edge or, with a radius, a filled disc about `from`. */
export interface Curve {
  readonly from: Vec;
  readonly to: Vec;
  readonly radius: number;
  /** It stands for a blocker that touches the eye: a ray toward it is stopped at once. */
  readonly atEye: boolean;
}

export const EYE: Vec = { x: 0, y: 0 };

export function edgeOf(from: Vec, to: Vec, atEye = false): Curve {
  return { from, to, radius: 0, atEye };
}

export function discOf(center: Vec, radius: number): Curve {
  return { from: center, to: center, radius, atEye: false };
}

/** How far a curve extends along a unit vector. */
export function extentOf({ from, to, radius }: Curve, x: number, y: number): number {
  return Math.max(from.x * x + from.y * y, to.x * x + to.y * y) + radius;
}

/** The point of the segment between two points that is nearest the eye. */
export function nearestBetween(from: Vec, to: Vec): Vec {
  const along = { x: to.x - from.x, y: to.y - from.y };
  if (dot(from, along) >= 0) return from;
  if (dot(to, along) <= 0) return to;
  const scale = cross(from, along) / dot(along, along);
  return { x: scale * along.y, y: -scale * along.x };
}

/** A lower bound on the depth of a curve along any ray. */
export function leastDepthOf({ from, to, radius, atEye }: Curve): number {
  const { x, y } = nearestBetween(from, to);
  return atEye ? 0 : lengthOf(x, y) - radius;
}

/** How far along a unit ray it first meets a curve, from `least` on, or Infinity. Passing within `tolerance` is meeting. */
export function depthAlong(curve: Curve, ray: Vec, tolerance: number, least = 0): number {
  const { from, to, radius } = curve;
  const fromAside = cross(ray, from);
  const toAside = cross(ray, to);
  if (Math.min(fromAside, toAside) > radius + tolerance || Math.max(fromAside, toAside) < -radius - tolerance)
    return Infinity;
  let enter = dot(ray, from);
  let leave = dot(ray, to);
  if (radius > 0) {
    const halfChord = Math.sqrt(Math.max(0, (radius - fromAside) * (radius + fromAside)));
    enter -= halfChord;
    leave += halfChord;
  } else if (Math.max(Math.abs(fromAside), Math.abs(toAside)) > tolerance) {
    enter += (leave - enter) * Math.min(1, Math.max(0, fromAside / (fromAside - toAside)));
    leave = enter;
  }
  if (Math.max(enter, leave) < least - tolerance) return Infinity;
  return curve.atEye ? 0 : Math.max(least, Math.min(enter, leave));
}

/** The curve that a ray meets first, if it meets any. */
export function firstAlong(curves: readonly Curve[], ray: Vec, tolerance: number): Curve | undefined {
  let first: Curve | undefined;
  let least = Infinity;
  for (const curve of curves) {
    const depth = depthAlong(curve, ray, tolerance);
    if (depth >= least) continue;
    least = depth;
    first = curve;
  }
  return first;
}

/** The two points `along` a unit axis from `base`, and `aside` from it either way. */
function eitherSide(base: Vec, axis: Vec, along: number, aside: number): Vec[] {
  const x = base.x + along * axis.x;
  const y = base.y + along * axis.y;
  return [
    { x: x + aside * axis.y, y: y - aside * axis.x },
    { x: x - aside * axis.y, y: y + aside * axis.x },
  ];
}

/** Points in the directions where a curve begins and ends, as the eye sees it. */
export function endsOf({ from, to, radius }: Curve): Vec[] {
  if (radius === 0) return [from, to];
  const distance = lengthOf(from.x, from.y);
  if (distance === 0) return [];
  const tangent = Math.sqrt(Math.max(0, (distance - radius) * (distance + radius)));
  return eitherSide(EYE, { x: from.x / distance, y: from.y / distance }, tangent, radius);
}

function edgeCrossings(a: Curve, b: Curve): Vec[] {
  const along = { x: b.to.x - b.from.x, y: b.to.y - b.from.y };
  const asideOf = ({ x, y }: Vec): number => along.x * (y - b.from.y) - along.y * (x - b.from.x);
  const fraction = asideOf(a.from) / (asideOf(a.from) - asideOf(a.to));
  if (!(fraction > 0 && fraction < 1)) return [];
  return [{ x: a.from.x + fraction * (a.to.x - a.from.x), y: a.from.y + fraction * (a.to.y - a.from.y) }];
}

function chordEnds({ from, to }: Curve, { from: center, radius }: Curve): Vec[] {
  const length = lengthOf(to.x - from.x, to.y - from.y);
  if (length === 0) return [];
  const normal = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const offset = (from.x - center.x) * normal.x + (from.y - center.y) * normal.y;
  return eitherSide(center, normal, offset, Math.sqrt(Math.max(0, (radius - offset) * (radius + offset))));
}

function circleCrossings(small: Curve, large: Curve): Vec[] {
  const x = large.from.x - small.from.x;
  const y = large.from.y - small.from.y;
  const distance = lengthOf(x, y);
  if (distance === 0) return [];
  const { radius } = small;
  const toChord = ((distance - large.radius) * (distance + large.radius) + radius * radius) / (2 * distance);
  const along = Math.min(radius, Math.max(-radius, toChord));
  const aside = Math.sqrt((radius - along) * (radius + along));
  return eitherSide(small.from, { x: x / distance, y: y / distance }, along, aside);
}

/** Every point where two curves cross or touch, and perhaps a few more: near misses count, so no tangent is lost. */
export function crossingsOf(a: Curve, b: Curve): Vec[] {
  const [small, large] = a.radius <= b.radius ? [a, b] : [b, a];
  if (large.radius === 0) return edgeCrossings(a, b);
  return small.radius === 0 ? chordEnds(small, large) : circleCrossings(small, large);
}
