// The contact manifold: the features of both shapes that face each other along the normal are clipped to their common
// interval, as reference and incident edges are in Box2D (manifold.c).

import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import type { Contact, Vec } from '../../core/types/geometry2.ts';
import { type Convex, extentAlong, STRIDE } from '../shapes/convex.ts';
import type { Pair } from './pair.ts';
import type { Separation } from './sat.ts';

/** Vertices within this many slacks of the support vertex belong to its feature. A normal is less exact than a gap. */
export const LEVEL = 16;

const shared = { from: ANY_DOUBLE, to: ANY_DOUBLE };

/** Clips `shared` to the interval, across the axis, of the support vertex or edge in the direction `side` times it. */
function clipToFeature(convex: Convex, { x, y }: Vec, side: number, tolerance: number): void {
  const { vertices, end } = convex;
  const level = extentAlong(convex, side * x, side * y) - tolerance;
  let from = Infinity;
  let to = -Infinity;
  for (let at = 0; at < end; at += STRIDE) {
    if (side * (vertices[at] * x + vertices[at + 1] * y) < level) continue;
    const across = vertices[at + 1] * x - vertices[at] * y;
    from = Math.min(from, across);
    to = Math.max(to, across);
  }
  shared.from = Math.max(shared.from, from);
  shared.to = Math.min(shared.to, to);
}

/** That interval for one convex part alone. */
export function featureInterval(
  convex: Convex,
  axis: Vec,
  side: number,
  tolerance: number,
): { from: number; to: number } {
  shared.from = -Infinity;
  shared.to = Infinity;
  clipToFeature(convex, axis, side, tolerance);
  return { ...shared };
}

/**
 * The contact of two pieces of a pair, from their axis of least overlap. Its points are on a's piece, where the
 * support features of both meet once b is pushed out.
 */
export function contactOf(pair: Pair, host: Convex, guest: Convex, axis: Separation): Contact {
  const { x, y, gap } = axis;
  const tolerance = LEVEL * pair.slack;
  shared.from = -Infinity;
  shared.to = Infinity;
  clipToFeature(host, axis, 1, tolerance);
  clipToFeature(guest, axis, -1, tolerance);
  const along = pair.sign > 0 ? extentAlong(host, x, y) + host.radius : -extentAlong(guest, -x, -y) - guest.radius;
  const { from, to } = shared;
  const isEdge = to - from > tolerance;
  const across = isEdge ? from : (from + to) / 2;
  const first = pair.pointInWorld(along * x - across * y, along * y + across * x);
  return {
    normal: pair.normalInWorld(x, y),
    depth: gap < -pair.slack ? -gap : 0,
    points: isEdge ? [first, pair.pointInWorld(along * x - to * y, along * y + to * x)] : [first],
  };
}
