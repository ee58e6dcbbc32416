// When a solid that moves in a straight line first touches another. The distance between them is convex in time, so
// Newton's steps toward its zero never go too far: each ends on the plane that parts the two at present.

import { marginFor, SAFETY } from '../../core/math/tolerance.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { Separation } from '../contact/difference.ts';
import { Search } from '../contact/gjk.ts';
import { contactOf3, LEVEL } from '../contact/manifold.ts';
import { contactBetween3 } from '../contact/narrow-phase.ts';
import { Pair } from '../contact/pair.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3 } from '../shapes/placed.ts';

/** Twice what the slowest approach needs: a graze, whose gap falls to a quarter in each step. */
const MAX_STEPS = 64;

const pair = new Pair();
const search = new Search();
const separation = new Separation();
/** The guest's place at the start and its move, in the host's coordinates. */
const start = new Vector();
const move = new Vector();
const way = new Vector();
const edge = new Vector();

function touchesAt(share: number): boolean {
  pair.guestToHost.shift.copy(start).add(move, share);
  return search.run(pair).touches(pair);
}

/** The share of the move at which the pair first touch, or Infinity. Leaves the last parting plane in `separation`. */
function firstTouch(): number {
  let share = 0;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const gap = search.distance - pair.radius;
    const closing = -move.dot(separation.axis.copy(search.direction));
    if (share === 1 || gap - closing * (1 - share) > pair.slack) return Infinity;
    share = Math.min(1, share + gap / closing);
    if (touchesAt(share)) break;
  }
  return share;
}

/** Past a round corner or edge, a graze is within the slack well before it touches. This moves on to where it does. */
function finishGraze(share: number): number {
  if (search.size > 2) return share;
  way.copy(move);
  if (search.size === 2) way.add(edge.between(search.a, search.b).normalize(), -move.dot(edge));
  const speed = way.length();
  const ahead = -search.distance * search.direction.dot(way.normalize());
  const aside = search.distance * edge.cross(search.direction, way).length();
  if (!(ahead > 0) || pair.radius - aside > pair.slack) return share;
  const nearest = Math.min(1, share + ahead / speed);
  if (touchesAt(nearest)) return nearest;
  touchesAt(share);
  return share;
}

/** At a sharp corner or edge, several planes part the two. The one wanted is the face that the move meets most squarely. */
function faceTheMove(): void {
  const near = LEVEL * pair.slack;
  // The usual case: the last step ended on the very face that it was aimed at.
  if (search.size === 3 && way.cross(search.direction, separation.axis).length() < SAFETY) return;
  let squarest = near;
  // A corner of the difference that ruled out one face rules out most others, without a search.
  const witness = edge.copy(search.a);
  const tryFace = (normal: Vector): void => {
    const closing = -move.dot(normal);
    if (closing <= squarest || witness.dot(normal) < -near || pair.lowest(normal, witness).dot(normal) < -near) return;
    squarest = closing;
    separation.axis.copy(normal);
  };
  for (const normal of pair.hostForm.surface.faces) tryFace(normal);
  for (const normal of pair.guestForm.surface.faces) tryFace(pair.guestToHost.turn(way.copy(normal)).scale(-1));
}

/** Whether the bounding spheres stay apart all the way. */
function passesWide(mover: Placed3, other: Placed3): boolean {
  offsetBetween(mover, other, way);
  const reach = mover.prepared.boundingRadius + other.prepared.boundingRadius;
  const margin = marginFor(reach + way.length());
  const share = Math.min(1, Math.max(0, way.dot(move) / move.dot(move) || 0));
  return way.add(move, -share).length() > reach + margin;
}

/** Where `mover`, shifted by up to `shift`, first touches `other`. The normal points from the mover to the other. */
export function castShape3(mover: Placed3, shift: ArrayLike<number>, other: Placed3): ShapeCastHit<Vec3> | undefined {
  move.set(shift[0], shift[1], shift[2]);
  if (passesWide(mover, other)) return undefined;
  if (search.run(pair.set(mover, other)).touches(pair)) {
    return { fraction: 0, ...(contactBetween3(mover, other) as Contact<Vec3>) };
  }

  const { hostToWorld, sign } = pair;
  hostToWorld.turnBack(move).scale(-sign);
  start.copy(pair.guestToHost.shift);
  let fraction = firstTouch();
  if (fraction === Infinity) return undefined;
  if (search.distance > LEVEL * pair.slack) {
    fraction = finishGraze(fraction);
    separation.axis.copy(search.direction);
  } else faceTheMove();

  if (sign > 0) hostToWorld.shift.add(way.set(shift[0], shift[1], shift[2]), fraction);
  separation.gap = pair.radius;
  return { fraction, ...contactOf3(pair, separation) };
}
