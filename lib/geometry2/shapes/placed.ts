// An outline at a pose of three numbers: x, y and angle.

import type { Box } from '../../core/aabb.ts';
import { readNumber, readObject } from '../../core/input/check.ts';
import { marginFor } from '../../core/math/tolerance.ts';
import { turnOf } from '../../core/math/trig.ts';
import { readVec } from '../../core/math/vec.ts';
import type { Placed } from '../../core/space.ts';
import { extentAlong, type Transform } from './convex.ts';
import { type Outline, prepareShape } from './prepared-shape.ts';

export type PlacedOutline = Placed<Outline>;

export function place(form: Outline, x: number, y: number, angle: number): PlacedOutline {
  const poses = new Float64Array(3);
  poses[0] = x;
  poses[1] = y;
  poses[2] = angle;
  return { form, poses, at: 0 };
}

/** Checks and prepares a body. */
export function readBody(value: unknown, name: string): PlacedOutline {
  const { shape, position, angle = 0 } = readObject(value, name);
  const form = prepareShape(shape, `${name}.shape`);
  const { x, y } = readVec(position, `${name}.position`);
  return place(form, x, y, readNumber(angle, `${name}.angle`));
}

/** A bound on the world coordinates of a body, and so on how coarsely they are rounded. */
export function magnitudeOf({ form, poses, at }: PlacedOutline): number {
  return Math.max(Math.abs(poses[at]), Math.abs(poses[at + 1])) + form.reach;
}

export function identity(): Transform {
  return { cos: 1, sin: 0, x: 0, y: 0 };
}

/** Writes the way from a body's own coordinates to those with the world's axes and the given origin. */
export function transformOf(
  { form, poses, at }: PlacedOutline,
  originX: number,
  originY: number,
  out: Transform,
): Transform {
  if (form.coreReach === 0) {
    out.cos = 1;
    out.sin = 0;
  } else turnOf(poses[at + 2], out);
  out.x = poses[at] - originX;
  out.y = poses[at + 1] - originY;
  return out;
}

const turn = identity();

/** The box of the bounding radius, which needs no sine; for a slender shape, that of its envelope. */
export function boundsOf({ form, poses, at }: PlacedOutline, out: Box): void {
  const x = poses[at];
  const y = poses[at + 1];
  const margin = marginFor(form.reach + Math.abs(x) + Math.abs(y));
  const { envelope } = form;
  if (envelope === undefined) {
    const reach = form.reach + margin;
    out[0] = x - reach;
    out[1] = y - reach;
    out[2] = x + reach;
    out[3] = y + reach;
    return;
  }
  const { cos, sin } = turnOf(poses[at + 2], turn);
  const padding = form.radius + margin;
  out[0] = x - extentAlong(envelope, -cos, sin) - padding;
  out[1] = y - extentAlong(envelope, -sin, -cos) - padding;
  out[2] = x + extentAlong(envelope, cos, -sin) + padding;
  out[3] = y + extentAlong(envelope, sin, cos) + padding;
}
