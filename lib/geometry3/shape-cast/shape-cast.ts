// The time of impact of a convex body that moves in a straight line, by conservative advancement (Mirtich, 1996). The
// distance is convex in time, so Newton's steps toward its zero never overshoot: each ends on the separating plane.

import { marginFor, SAFETY } from '../../core/math/tolerance.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Gjk } from '../contact/gjk.ts';
import { COPLANAR, contactOf3 } from '../contact/manifold.ts';
import { Separation } from '../contact/minkowski-difference.ts';
import { contactBetween3 } from '../contact/narrow-phase.ts';
import { Pair } from '../contact/pair.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3 } from '../shapes/placed.ts';

/** Twice what the slowest approach needs: a graze, whose gap falls to a quarter in each step. */
const MAX_STEPS = 64;

const pair = new Pair();
const gjk = new Gjk();
const separation = new Separation();
/** The guest's place at the start and its move, in the host's coordinates. */
const start = new Vector();
const move = new Vector();
const scratch = new Vector();
const edge = new Vector();

function touchesAt(fraction: number): boolean {
  pair.guestToHost.translation.copy(start).add(move, fraction);
  return gjk.run(pair).touches(pair);
}

/**
 * The fraction of the move at which the pair first touch, or Infinity. Leaves the last separating plane in
 * `separation`.
 */
function timeOfImpact(): number {
  let fraction = 0;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const gap = gjk.distance - pair.radius;
    const closing = -move.dot(separation.axis.copy(gjk.direction));
    if (fraction === 1 || gap - closing * (1 - fraction) > pair.slack) return Infinity;
    fraction = Math.min(1, fraction + gap / closing);
    if (touchesAt(fraction)) break;
  }
  return fraction;
}

/** Past a round vertex or edge, a graze is within the slack well before it touches. This moves on to where it does. */
function finishGraze(fraction: number): number {
  if (gjk.size > 2) return fraction;
  scratch.copy(move);
  if (gjk.size === 2) scratch.add(edge.between(gjk.a, gjk.b).normalize(), -move.dot(edge));
  const speed = scratch.length();
  const ahead = -gjk.distance * gjk.direction.dot(scratch.normalize());
  const aside = gjk.distance * edge.cross(gjk.direction, scratch).length();
  if (!(ahead > 0) || pair.radius - aside > pair.slack) return fraction;
  const nearest = Math.min(1, fraction + ahead / speed);
  if (touchesAt(nearest)) return nearest;
  touchesAt(fraction);
  return fraction;
}

/**
 * At a sharp vertex or edge, several planes separate the two. The one wanted is the face that the move meets most
 * squarely.
 */
function pickFaceNormal(): void {
  const near = COPLANAR * pair.slack;
  // The usual case: the last step ended on the very face that it was aimed at.
  if (gjk.size === 3 && scratch.cross(gjk.direction, separation.axis).length() < SAFETY) return;
  let squarest = near;
  // A vertex of the difference that ruled out one face rules out most others, without a support query.
  const witness = edge.copy(gjk.a);
  const tryFace = (normal: Vector): void => {
    const closing = -move.dot(normal);
    if (closing <= squarest || witness.dot(normal) < -near || pair.support(normal, witness).dot(normal) < -near) return;
    squarest = closing;
    separation.axis.copy(normal);
  };
  for (const normal of pair.hostShape.features.faces) tryFace(normal);
  for (const normal of pair.guestShape.features.faces) tryFace(pair.guestToHost.rotate(scratch.copy(normal)).scale(-1));
}

/** Whether the bounding spheres stay apart all the way. */
function spheresMiss(mover: Placed3, other: Placed3): boolean {
  offsetBetween(mover, other, scratch);
  const radii = mover.prepared.boundingRadius + other.prepared.boundingRadius;
  const margin = marginFor(radii + scratch.length());
  const fraction = Math.min(1, Math.max(0, scratch.dot(move) / move.dot(move) || 0));
  return scratch.add(move, -fraction).length() > radii + margin;
}

/** Where `mover`, shifted by up to `shift`, first touches `other`. The normal points from the mover to the other. */
export function castShape3(mover: Placed3, shift: ArrayLike<number>, other: Placed3): ShapeCastHit<Vec3> | undefined {
  move.set(shift[0], shift[1], shift[2]);
  if (spheresMiss(mover, other)) return undefined;
  if (gjk.run(pair.set(mover, other)).touches(pair)) {
    return { fraction: 0, ...(contactBetween3(mover, other) as Contact<Vec3>) };
  }

  const { hostToWorld, sign } = pair;
  hostToWorld.rotateBack(move).scale(-sign);
  start.copy(pair.guestToHost.translation);
  let fraction = timeOfImpact();
  if (fraction === Infinity) return undefined;
  if (gjk.distance > COPLANAR * pair.slack) {
    fraction = finishGraze(fraction);
    separation.axis.copy(gjk.direction);
  } else pickFaceNormal();

  if (sign > 0) hostToWorld.translation.add(scratch.set(shift[0], shift[1], shift[2]), fraction);
  separation.gap = pair.radius;
  return { fraction, ...contactOf3(pair, separation) };
}
