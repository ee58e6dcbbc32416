// A sector against the whole shape of a body. Either an edge of the body's core comes within its radius of the sector,
// or the core contains the sector. For a point between the sector's sides the nearest part of the sector is radially in
// or out; for any other point it is on one of those sides.

import type { Aabb } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { type Fan, facesToward, holdsOffset } from '../../core/math/fan.ts';
import { marginFor, RELEVANT_RANGE, slackFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { type Convex, nextVertex, STRIDE, scratchConvex, surrounds, transformConvex } from '../shapes/convex.ts';
import { identity, type Placed2, transformOf } from '../shapes/placed.ts';

const transform = identity();
const core = scratchConvex();
/** The edge under test, relative to the fan's origin, and how near counts as touching. */
const edge = { x: ANY_DOUBLE, y: ANY_DOUBLE, toX: ANY_DOUBLE, toY: ANY_DOUBLE, within: ANY_DOUBLE };
/** An interval of that edge, in fractions of its length. */
const interval = { from: ANY_DOUBLE, to: ANY_DOUBLE };

function distanceToSegment(x: number, y: number, fromX: number, fromY: number, toX: number, toY: number): number {
  const alongX = toX - fromX;
  const alongY = toY - fromY;
  if ((x - fromX) * alongX + (y - fromY) * alongY <= 0) return lengthOf(x - fromX, y - fromY);
  if ((x - toX) * alongX + (y - toY) * alongY >= 0) return lengthOf(x - toX, y - toY);
  return Math.abs((x - fromX) * alongY - (y - fromY) * alongX) / lengthOf(alongX, alongY);
}

/** Whether the edge comes near the straight side of the fan that runs along a unit vector. */
function nearSide({ innerRadius, radius }: Fan, side: Vec): boolean {
  const { x, y, toX, toY, within } = edge;
  const across = y * side.x - x * side.y;
  const toAcross = toY * side.x - toX * side.y;
  if (Math.min(across, toAcross) > within || Math.max(across, toAcross) < -within) return false;
  const along = x * side.x + y * side.y;
  const toAlong = toX * side.x + toY * side.y;
  if (across < 0 !== toAcross < 0) {
    const crossing = along + ((toAlong - along) * across) / (across - toAcross);
    if (crossing >= innerRadius && crossing <= radius) return true;
  }
  return (
    distanceToSegment(along, across, innerRadius, 0, radius, 0) <= within ||
    distanceToSegment(toAlong, toAcross, innerRadius, 0, radius, 0) <= within ||
    distanceToSegment(innerRadius, 0, along, across, toAlong, toAcross) <= within ||
    distanceToSegment(radius, 0, along, across, toAlong, toAcross) <= within
  );
}

function clipInterval(normal: Vec): void {
  const start = normal.x * edge.x + normal.y * edge.y;
  const end = normal.x * edge.toX + normal.y * edge.toY;
  if (start < 0) interval.from = end < 0 ? Infinity : Math.max(interval.from, start / (start - end));
  else if (end < 0) interval.to = Math.min(interval.to, start / (start - end));
}

function intervalNearRing({ innerRadius, radius }: Fan): boolean {
  if (interval.from > interval.to) return false;
  const { x, y, toX, toY, within } = edge;
  const startX = x + interval.from * (toX - x);
  const startY = y + interval.from * (toY - y);
  const endX = x + interval.to * (toX - x);
  const endY = y + interval.to * (toY - y);
  if (distanceToSegment(0, 0, startX, startY, endX, endY) > radius + within) return false;
  return Math.max(lengthOf(startX, startY), lengthOf(endX, endY)) >= innerRadius - within;
}

/** Whether a part of the edge that lies between the fan's sides comes near its ring. */
function nearRing(fan: Fan): boolean {
  interval.from = 0;
  interval.to = 1;
  for (const side of fan.sides) {
    clipInterval(side);
    if (!fan.wide) continue;
    if (intervalNearRing(fan)) return true;
    interval.from = 0;
    interval.to = 1;
  }
  return !fan.wide && intervalNearRing(fan);
}

function edgeTouches(fan: Fan, convex: Convex, at: number): boolean {
  const { vertices } = convex;
  const next = nextVertex(convex, at);
  edge.x = vertices[at];
  edge.y = vertices[at + 1];
  edge.toX = vertices[next];
  edge.toY = vertices[next + 1];
  return nearRing(fan) || nearSide(fan, fan.from) || nearSide(fan, fan.to);
}

/** Whether a disc about an offset from the origin is plainly outside the fan. */
function discMisses(fan: Fan, x: number, y: number, radius: number): boolean {
  const distance = lengthOf(x, y);
  if (distance > fan.radius + radius || distance < fan.innerRadius - radius) return true;
  const rightOfFrom = x * fan.from.y - y * fan.from.x > radius;
  const leftOfTo = y * fan.to.x - x * fan.to.y > radius;
  return fan.wide ? rightOfFrom && leftOfTo : rightOfFrom || leftOfTo;
}

/** Whether a ring of the body comes within its radius of the fan. Leaves the ring in `core`, relative to the fan's origin. */
function ringTouches(fan: Fan, ring: Convex): boolean {
  const { vertices, end } = transformConvex(ring, transform, core);
  for (let at = 0; at < end; at += STRIDE) if (holdsOffset(fan, vertices[at], vertices[at + 1])) return true;
  for (let at = 0; at < end; at += STRIDE) if (edgeTouches(fan, core, at)) return true;
  return false;
}

export function fanTouches(fan: Fan, body: Placed2): boolean {
  const { prepared, poses, at } = body;
  const x = poses[at] - fan.origin.x;
  const y = poses[at + 1] - fan.origin.y;
  const extent = prepared.boundingRadius + Math.max(Math.abs(x), Math.abs(y));
  if (discMisses(fan, x, y, prepared.boundingRadius + marginFor(fan.radius + extent))) return false;
  if (prepared.inscribedRadius >= 0 && holdsOffset(fan, x, y)) return true;

  transformOf(body, fan.origin.x, fan.origin.y, transform);
  // A bare point gets no slack, so that it agrees with sectorContains.
  if (prepared.boundingRadius === 0) return holdsOffset(fan, x, y);
  edge.within = prepared.radius + slackFor(extent + Math.min(fan.radius, RELEVANT_RANGE * extent));
  const insideX = fan.from.x * fan.innerRadius;
  const insideY = fan.from.y * fan.innerRadius;
  if (!prepared.concave) return ringTouches(fan, prepared) || surrounds(core, insideX, insideY);
  let inside = false;
  for (const ring of prepared.concave.rings) {
    if (ringTouches(fan, ring)) return true;
    inside = inside !== surrounds(core, insideX, insideY);
  }
  return inside;
}

/** How far the fan extends along an axis: to a vertex, or to its arc if that faces along it. */
function extentOf(fan: Fan, x: number, y: number): number {
  const { radius, innerRadius, from, to } = fan;
  const along = facesToward(fan, x, y) ? 1 : Math.max(from.x * x + from.y * y, to.x * x + to.y * y);
  return along * (along > 0 ? radius : innerRadius);
}

export function fanBounds(fan: Fan): Aabb {
  const { x, y } = fan.origin;
  const margin = marginFor(fan.radius + Math.abs(x) + Math.abs(y));
  const box = new Float64Array(4);
  box[0] = x - (extentOf(fan, -1, 0) + margin);
  box[1] = y - (extentOf(fan, 0, -1) + margin);
  box[2] = x + (extentOf(fan, 1, 0) + margin);
  box[3] = y + (extentOf(fan, 0, 1) + margin);
  return box;
}
