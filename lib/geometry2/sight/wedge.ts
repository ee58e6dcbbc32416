// Angular subdivision, after Warnock's hidden-surface algorithm (1969) in one dimension. The sector is cut into wedges, at
// the exact directions where curves end or cross, until in each the same curve is nearest throughout. One ray then decides
// the whole wedge, so nothing is sampled.

import type { Fan } from '../../core/math/fan.ts';
import { cross, dot, lengthOf, unit } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Curve, depthAlong, endsOf, extentOf, leastDepthOf } from './curve.ts';

/** The directions from one unit vector anticlockwise to another. */
export interface Wedge {
  readonly from: Vec;
  readonly to: Vec;
}

/** Directions closer than this, in radians, cannot be told apart. */
const SAME_DIRECTION = 4 * Number.EPSILON;

/** The sum of the edges and their turned difference both point along the middle, and never vanish together. */
export function middleOf({ from, to }: Wedge, wide = false): Vec {
  const sign = wide ? -1 : 1;
  return unit({ x: sign * (from.x + to.x) - (from.y - to.y), y: sign * (from.y + to.y) + (from.x - to.x) });
}

export function halvesOf({ from, to }: Wedge, cut: Vec): Wedge[] {
  return [
    { from, to: cut },
    { from: cut, to },
  ];
}

/** A fan as wedges of at most a quarter turn, in order. */
export function wedgesOf(fan: Fan): Wedge[] {
  const narrowed = (wedge: Wedge, wide: boolean): Wedge[] =>
    wide || dot(wedge.from, wedge.to) < 0
      ? halvesOf(wedge, middleOf(wedge, wide)).flatMap((half) => narrowed(half, false))
      : [wedge];
  return narrowed(fan, fan.wide);
}

/** False only if the curve is wholly outside a wedge of up to half a turn. */
export function mayEnter({ from, to }: Wedge, curve: Curve, tolerance: number): boolean {
  return (
    extentOf(curve, -from.y, from.x) >= -tolerance &&
    extentOf(curve, to.y, -to.x) >= -tolerance &&
    Math.max(extentOf(curve, from.x, from.y), extentOf(curve, to.x, to.y)) >= -tolerance
  );
}

/** A depth that no ray in the wedge gets beyond. An occluder that spans the wedge is deepest at one of its edges. */
export function maxDepthIn({ from, to }: Wedge, occluders: readonly Curve[], tolerance: number): number {
  let maxDepth = Infinity;
  for (const occluder of occluders) {
    const depth = depthAlong(occluder, from, tolerance);
    if (depth < maxDepth) maxDepth = Math.min(maxDepth, Math.max(depth, depthAlong(occluder, to, tolerance)));
  }
  return maxDepth;
}

/** The curves that may be in a wedge, no deeper than `depth`. */
export function curvesWithin(wedge: Wedge, depth: number, curves: readonly Curve[], tolerance: number): Curve[] {
  return curves.filter((curve) => mayEnter(wedge, curve, tolerance) && leastDepthOf(curve) <= depth);
}

/** The middle one of the directions to those points that are strictly inside a wedge. */
export function cutAmong({ from, to }: Wedge, points: readonly Vec[]): Vec | undefined {
  const inside: Vec[] = [];
  for (const point of points) {
    const least = SAME_DIRECTION * lengthOf(point.x, point.y);
    if (cross(from, point) > least && cross(point, to) > least && least > 0) inside.push(unit(point));
  }
  return inside.sort((a, b) => cross(b, a))[inside.length >> 1];
}

export function cutAtEnds(wedge: Wedge, curves: readonly Curve[]): Vec | undefined {
  return cutAmong(wedge, curves.flatMap(endsOf));
}
