// Sight is worked out by cutting the sector into wedges, at the very directions where curves end or cross, until in
// each the same curve is in front throughout. One ray then speaks for the whole wedge, so nothing is sampled.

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
export function mayEnter({ from, to }: Wedge, curve: Curve, hair: number): boolean {
  return (
    extentOf(curve, -from.y, from.x) >= -hair &&
    extentOf(curve, to.y, -to.x) >= -hair &&
    Math.max(extentOf(curve, from.x, from.y), extentOf(curve, to.x, to.y)) >= -hair
  );
}

/** A depth that no ray in the wedge gets beyond. A front that spans the wedge is deepest at one of its edges. */
export function horizonOf({ from, to }: Wedge, fronts: readonly Curve[], hair: number): number {
  let horizon = Infinity;
  for (const front of fronts) {
    const depth = depthAlong(front, from, hair);
    if (depth < horizon) horizon = Math.min(horizon, Math.max(depth, depthAlong(front, to, hair)));
  }
  return horizon;
}

/** The curves that may be in a wedge, no deeper than `depth`. */
export function curvesWithin(wedge: Wedge, depth: number, curves: readonly Curve[], hair: number): Curve[] {
  return curves.filter((curve) => mayEnter(wedge, curve, hair) && leastDepthOf(curve) <= depth);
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
