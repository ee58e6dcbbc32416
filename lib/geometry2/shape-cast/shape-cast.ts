// The time of impact of a body that translates, in closed form: the moving separating axis test (Ericson, Real-Time
// Collision Detection, section 5.5.2) clips the move against the faces of both. Round or flat ends are then circles
// about pairs of vertices.

import { aabb2TimeOfImpact } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { marginFor, RELEVANT_RANGE, slackFor } from '../../core/math/tolerance.ts';
import { lengthOf } from '../../core/math/vec.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Vec } from '../../core/types/geometry2.ts';
import { contactOf, LEVEL } from '../contact/manifold.ts';
import { contactBetween } from '../contact/narrow-phase.ts';
import { Pair } from '../contact/pair.ts';
import { scratchSeparation } from '../contact/sat.ts';
import { separate } from '../contact/separate.ts';
import { aabb2Of, type Convex, extentAlong, STRIDE, scratchConvex, transformConvex } from '../shapes/convex.ts';
import type { Placed2 } from '../shapes/placed.ts';
import type { PreparedShape2 } from '../shapes/prepared-shape.ts';

const pair = new Pair();
const atStart = scratchConvex();
const atTouch = scratchConvex();
const axis = scratchSeparation();
/** The guest's move, in the host's coordinates. */
const move = { x: ANY_DOUBLE, y: ANY_DOUBLE };
/** The part of the move during which no face separates the two. */
const interval = { enter: ANY_DOUBLE, leave: ANY_DOUBLE };

function clipToFaces(own: Convex, other: Convex, sign: number): void {
  const { vertices, end } = own;
  const { slack } = pair;
  for (let at = 0; at < end && end > STRIDE; at += STRIDE) {
    const x = vertices[at + 2];
    const y = vertices[at + 3];
    const gap = -extentAlong(other, -x, -y) - (vertices[at] * x + vertices[at + 1] * y) - own.radius - other.radius;
    const closing = -sign * (move.x * x + move.y * y);
    if (gap > slack)
      interval.enter = gap - closing > slack ? Infinity : Math.max(interval.enter, Math.min(1, gap / closing));
    else if (gap - closing > slack) interval.leave = Math.min(interval.leave, (gap - slack) / closing);
  }
}

function advance(guest: Convex, fraction: number): Convex {
  return transformConvex(guest, { cos: 1, sin: 0, x: fraction * move.x, y: fraction * move.y }, atTouch);
}

/** The first fraction of the move at which a vertex of each are their radii apart. */
function firstVertexTouch(host: Convex, guest: Convex): number {
  const radius = host.radius + guest.radius;
  const length = lengthOf(move.x, move.y);
  let first = Infinity;
  for (let own = 0; own < host.end; own += STRIDE) {
    for (let other = 0; other < guest.end; other += STRIDE) {
      const x = host.vertices[own] - guest.vertices[other];
      const y = host.vertices[own + 1] - guest.vertices[other + 1];
      const ahead = (x * move.x + y * move.y) / length;
      const aside = Math.abs(x * move.y - y * move.x) / length;
      if (!(ahead > 0 && aside <= radius + pair.slack)) continue;
      const distance = radius - aside > pair.slack ? ahead - Math.sqrt((radius - aside) * (radius + aside)) : ahead;
      if (distance <= length) first = Math.min(first, Math.max(0, distance) / length);
      // The move may still end within the slack, which `distance` is too ill-conditioned to tell near a graze.
      else if (lengthOf(x - move.x, y - move.y) <= radius + pair.slack) first = Math.min(first, 1);
    }
  }
  return first;
}

/** The fraction of the move at which two convex parts that start apart first touch, or Infinity. */
function firstTouch(host: Convex, guest: Convex): number {
  interval.enter = 0;
  interval.leave = 1;
  clipToFaces(host, guest, 1);
  clipToFaces(guest, host, -1);
  if (interval.enter === Infinity) return Infinity;
  const { enter, leave } = interval;
  // At a very shallow angle, rounding can swap the two. The test at `enter` is the judge of that.
  const near = LEVEL * pair.slack;
  if (enter > leave && (enter - leave) * lengthOf(move.x, move.y) > Math.sqrt(near * pair.size)) return Infinity;
  separate(host, advance(guest, enter), pair.slack, pair.slack, axis);
  return axis.gap <= pair.slack ? enter : firstVertexTouch(host, guest);
}

/** Something that comes from outside meets a concave body at an edge, so its pieces play no part. */
function boundaryOf(prepared: PreparedShape2): readonly Convex[] {
  return prepared.concave ? prepared.concave.edges.all.map(({ convex }) => convex) : [prepared];
}

/**
 * Whether the move leads out of an edge of the host (`side` 1) or the guest (-1). Such an edge is only met at a vertex,
 * together with one that faces the move, and between sharp shapes it would give a normal that points into the body.
 */
function facesAway({ vertices }: Convex, side: number): boolean {
  return pair.host.radius + pair.guest.radius === 0 && side * (move.x * vertices[2] + move.y * vertices[3]) > 0;
}

interface Touch {
  readonly fraction: number;
  readonly host: Convex;
  readonly guest: Convex;
  readonly order: number;
}

function firstTouchOfPair(): Touch | undefined {
  let first: Touch | undefined;
  for (const guest of boundaryOf(pair.guest)) {
    transformConvex(guest, pair.guestToHost, atStart);
    if (pair.guest.concave && facesAway(atStart, -1)) continue;
    const visit = (host: Convex, order: number): number => {
      const fraction = firstTouch(host, atStart);
      const winsTie = first?.guest === guest && fraction === first.fraction && order < first.order;
      if (fraction < (first?.fraction ?? Infinity) || winsTie) first = { fraction, host, guest, order };
      return first?.fraction ?? 1;
    };
    if (!pair.host.concave) visit(pair.host, 0);
    else {
      const area = aabb2Of(atStart, marginFor(pair.size));
      pair.host.concave.edges.tree.walk(
        (rect) => aabb2TimeOfImpact(area, move.x, move.y, rect),
        ({ convex, order }) => (facesAway(convex, 1) ? Infinity : visit(convex, order)),
        first?.fraction,
      );
    }
  }
  return first;
}

/** Whether the bounding circles stay apart throughout the move. */
function boundingCirclesMiss(mover: Placed2, shiftX: number, shiftY: number, other: Placed2): boolean {
  const x = other.poses[other.at] - mover.poses[mover.at];
  const y = other.poses[other.at + 1] - mover.poses[mover.at + 1];
  const radii = mover.prepared.boundingRadius + other.prepared.boundingRadius;
  const fraction = Math.min(1, Math.max(0, (x * shiftX + y * shiftY) / (shiftX * shiftX + shiftY * shiftY) || 0));
  const margin = marginFor(radii + Math.abs(x) + Math.abs(y) + Math.abs(shiftX) + Math.abs(shiftY));
  return lengthOf(x - fraction * shiftX, y - fraction * shiftY) > radii + margin;
}

/** The fraction of a very long move after which `other` is far behind, or else 1. Tolerances grow with the move. */
function relevantPart(mover: Placed2, shift: ArrayLike<number>, other: Placed2): number {
  const apart = lengthOf(
    other.poses[other.at] - mover.poses[mover.at],
    other.poses[other.at + 1] - mover.poses[mover.at + 1],
  );
  const range = apart + mover.prepared.boundingRadius + other.prepared.boundingRadius;
  const length = lengthOf(shift[0], shift[1]);
  return length > RELEVANT_RANGE * range ? (2 * range) / length : 1;
}

/** Where `mover`, shifted by up to `shift`, first touches `other`. The normal points from the mover to the other. */
export function castShape(mover: Placed2, shift: ArrayLike<number>, other: Placed2): ShapeCastHit<Vec> | undefined {
  const scale = relevantPart(mover, shift, other);
  if (scale < 1) {
    const hit = castShape(mover, [scale * shift[0], scale * shift[1]], other);
    return hit && { ...hit, fraction: scale * hit.fraction };
  }
  if (boundingCirclesMiss(mover, shift[0], shift[1], other)) return undefined;
  const start = contactBetween(mover, other);
  if (start) return { fraction: 0, normal: start.normal, depth: start.depth, points: start.points };

  const { hostToWorld, sign } = pair.set(mover, other);
  move.x = -sign * (hostToWorld.cos * shift[0] + hostToWorld.sin * shift[1]);
  move.y = -sign * (hostToWorld.cos * shift[1] - hostToWorld.sin * shift[0]);
  pair.size += Math.abs(move.x) + Math.abs(move.y);
  pair.slack = slackFor(pair.size);
  const touch = firstTouchOfPair();
  if (!touch) return undefined;

  const guest = advance(transformConvex(touch.guest, pair.guestToHost, atStart), touch.fraction);
  chooseNormal(touch.host, guest);
  if (sign > 0) {
    hostToWorld.x += touch.fraction * shift[0];
    hostToWorld.y += touch.fraction * shift[1];
  }
  const { normal, points } = contactOf(pair, touch.host, guest, axis);
  return { fraction: touch.fraction, normal, depth: 0, points };
}

/**
 * Leaves in `axis` the normal of a touch. Where vertices or flat shapes meet, several axes separate equally well: the
 * one wanted is the face that the move runs into most squarely, or the move's own line if it runs into none.
 */
function chooseNormal(host: Convex, guest: Convex): void {
  separate(host, guest, pair.slack, Infinity, axis);
  const near = LEVEL * pair.slack;
  if (host.radius + guest.radius > near) return;
  let squarest = near;
  const tryAxis = (x: number, y: number): void => {
    const closing = -(move.x * x + move.y * y);
    if (closing <= squarest || extentAlong(guest, -x, -y) + extentAlong(host, x, y) > near) return;
    squarest = closing;
    axis.x = x;
    axis.y = y;
  };
  for (let at = 0; at < host.end; at += STRIDE) tryAxis(host.vertices[at + 2], host.vertices[at + 3]);
  for (let at = 0; at < guest.end; at += STRIDE) tryAxis(-guest.vertices[at + 2], -guest.vertices[at + 3]);
  const length = lengthOf(move.x, move.y);
  if (squarest === near && length > near) tryAxis(-move.x / length, -move.y / length);
}
