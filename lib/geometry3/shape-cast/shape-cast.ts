// The cast of one convex body against another.

import { marginFor } from '../../core/math/tolerance.ts';
import type { ShapeCastHit } from '../../core/space.ts';
import type { Contact } from '../../core/types/geometry2.ts';
import type { Vec3 } from '../../core/types/geometry3.ts';
import { contactOf3 } from '../contact/manifold.ts';
import { Separation } from '../contact/minkowski-difference.ts';
import { contactBetween3 } from '../contact/narrow-phase.ts';
import { Pair } from '../contact/pair.ts';
import { Vector } from '../math/vector.ts';
import { offsetBetween, type Placed3 } from '../shapes/placed.ts';
import { ConvexCast } from './convex-cast.ts';

const pair = new Pair();
const cast = new ConvexCast();
const separation = new Separation();
const move = new Vector();
const scratch = new Vector();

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
  if (cast.startsTouching(pair.set(mover, other))) {
    return { fraction: 0, ...(contactBetween3(mover, other) as Contact<Vec3>) };
  }

  const { hostToWorld, sign } = pair;
  const fraction = cast.timeOfImpact(hostToWorld.rotateBack(move).scale(-sign), 1);
  if (fraction === Infinity) return undefined;
  if (sign > 0) hostToWorld.translation.add(scratch.set(shift[0], shift[1], shift[2]), fraction);
  separation.axis.copy(cast.axis);
  separation.gap = pair.radius;
  return { fraction, ...contactOf3(pair, separation) };
}
