// A prepared shape at a pose of three numbers: x, y and angle.

import type { Aabb } from '../../core/aabb.ts';
import { readNumber, readObject } from '../../core/input/check.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { sinCos } from '../../core/math/trig.ts';
import { readVec } from '../../core/math/vec.ts';
import type { Placed } from '../../core/space.ts';
import { extentAlong, type Transform } from './convex.ts';
import { type PreparedShape2, prepareShape } from './prepared-shape.ts';

export type Placed2 = Placed<PreparedShape2>;

export function place(prepared: PreparedShape2, x: number, y: number, angle: number): Placed2 {
  const poses = new Float64Array(3);
  poses[0] = x;
  poses[1] = y;
  poses[2] = angle;
  return { prepared, poses, at: 0 };
}

/** Checks and prepares a body. */
export function readBody(value: unknown, name: string): Placed2 {
  const { shape, position, angle = 0 } = readObject(value, name);
  const prepared = prepareShape(shape, `${name}.shape`);
  const { x, y } = readVec(position, `${name}.position`);
  return place(prepared, x, y, readNumber(angle, `${name}.angle`));
}

/** A bound on the world coordinates of a body, and so on how coarsely they are rounded. */
export function magnitudeOf({ prepared, poses, at }: Placed2): number {
  return Math.max(Math.abs(poses[at]), Math.abs(poses[at + 1])) + prepared.boundingRadius;
}

export function identity(): Transform {
  return { cos: 1, sin: 0, x: 0, y: 0 };
}

/** Writes the transform from a body's own coordinates to those with the world's axes and the given origin. */
export function transformOf(
  { prepared, poses, at }: Placed2,
  originX: number,
  originY: number,
  out: Transform,
): Transform {
  if (prepared.coreBoundingRadius === 0) {
    out.cos = 1;
    out.sin = 0;
  } else sinCos(poses[at + 2], out);
  out.x = poses[at] - originX;
  out.y = poses[at + 1] - originY;
  return out;
}

const rotation = identity();

/** The AABB of the bounding circle, which needs no sine; for a slender shape, that of its rotated envelope. */
export function boundsOf({ prepared, poses, at }: Placed2, out: Aabb): void {
  const x = poses[at];
  const y = poses[at + 1];
  const margin = marginFor(prepared.boundingRadius + Math.abs(x) + Math.abs(y));
  const { envelope } = prepared;
  if (envelope === undefined) {
    const extent = prepared.boundingRadius + margin;
    out[0] = x - extent;
    out[1] = y - extent;
    out[2] = x + extent;
    out[3] = y + extent;
    return;
  }
  const { cos, sin } = sinCos(poses[at + 2], rotation);
  const padding = prepared.radius + margin;
  out[0] = x - extentAlong(envelope, -cos, sin) - padding;
  out[1] = y - extentAlong(envelope, -sin, -cos) - padding;
  out[2] = x + extentAlong(envelope, cos, -sin) + padding;
  out[3] = y + extentAlong(envelope, sin, cos) + padding;
}
