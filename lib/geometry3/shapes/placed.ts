// A prepared shape at a pose of seven numbers: x, y, z, then a quaternion's x, y, z, w as the user gave them.

import type { Aabb } from '../../core/aabb.ts';
import { readObject } from '../../core/input/check.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import type { Placed } from '../../core/space.ts';
import { Rotation } from '../math/rotation.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { type PreparedShape3, prepareShape3 } from './prepared-shape.ts';
import { readPosition, readRotation, refuseAngle } from './read.ts';

export type Placed3 = Placed<PreparedShape3>;

export const REST_POSE: readonly number[] = [0, 0, 0, 0, 0, 0, 1];

/** Checks and prepares a body. */
export function readBody3(value: unknown, name: string): Placed3 {
  const { shape, position, rotation, angle } = readObject(value, name);
  const body = { prepared: prepareShape3(shape, `${name}.shape`), poses: new Float64Array(REST_POSE), at: 0 };
  readPosition(position, `${name}.position`, body.poses, 0);
  if (rotation !== undefined) readRotation(rotation, `${name}.rotation`, body.poses, 0);
  else if (angle !== undefined) refuseAngle(`${name}.angle`);
  return body;
}

/** Writes a body's rotation, or none if that makes no difference to its shape. */
export function rotationOf({ prepared, poses, at }: Placed3, out: Rotation): Rotation {
  return prepared.coreBoundingRadius === 0 ? out.set(0, 0, 0, 1) : out.load(poses, at);
}

/** Writes the offset from one body's position to another's. */
export function offsetBetween(from: Placed3, to: Placed3, out: Vector): Vector {
  const { poses, at } = from;
  return out.set(to.poses[to.at] - poses[at], to.poses[to.at + 1] - poses[at + 1], to.poses[to.at + 2] - poses[at + 2]);
}

const rotation = new Rotation();
const transform = new Transform();
const center = new Vector();
const extent = new Vector();

/** Writes the transform from a body's own coordinates to the world's. */
export function transformOf({ poses, at }: Placed3, out: Transform): Transform {
  // Levels are seldom rotated, and every ray at one comes here.
  if (poses[at + 3] === 0 && poses[at + 4] === 0 && poses[at + 5] === 0) out.clearRotation();
  else out.setRotation(rotation.load(poses, at));
  out.translation.load(poses, at);
  return out;
}

function widenBy({ x, y, z }: Vector, half: number): void {
  extent.set(extent.x + Math.abs(x) * half, extent.y + Math.abs(y) * half, extent.z + Math.abs(z) * half);
}

/** The AABB of the bounding sphere, which no rotation changes; for a slender shape, that of its local AABB. */
export function boundsOf3(body: Placed3, out: Aabb): void {
  const { boundingRadius, radius, localAabb } = body.prepared;
  const { x, y, z } = center.load(body.poses, body.at);
  const padding =
    (localAabb ? radius : boundingRadius) + marginFor(boundingRadius + Math.abs(x) + Math.abs(y) + Math.abs(z));
  extent.set(padding, padding, padding);
  if (localAabb) {
    transformOf(body, transform).apply(center.copy(localAabb.center));
    widenBy(transform.xAxis, localAabb.halfExtents.x);
    widenBy(transform.yAxis, localAabb.halfExtents.y);
    widenBy(transform.zAxis, localAabb.halfExtents.z);
  }
  out[0] = center.x - extent.x;
  out[1] = center.y - extent.y;
  out[2] = center.z - extent.z;
  out[3] = center.x + extent.x;
  out[4] = center.y + extent.y;
  out[5] = center.z + extent.z;
}
