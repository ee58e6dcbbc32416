// Bodies, boxes and vectors in whichever space.

import type { Aabb } from './aabb.ts';
import { readObject } from './input/check.ts';
import { FULL_TURN } from './math/trig.ts';
import { loadVec3, storeVec3 } from './math/vec3.ts';
import { type Attributes, ORIENTATION, type Placed, POSITION, type PreparedShape, type Space } from './space.ts';
import type { BodyIn, Dimension, SectorIn, VecIn } from './types/dimensions.ts';
import type { Vec3 } from './types/geometry3.ts';

/** A form at the rest pose, in numbers of its own. */
export function atRest(space: Space, prepared: PreparedShape): Placed {
  return { prepared, poses: new Float64Array(space.restPose), at: 0 };
}

const NO_POSES = /* @__PURE__ */ new Float64Array(0);

/** Something to point at bodies in the store. It means nothing until then. */
export function cursor(): Placed {
  return { prepared: undefined as unknown as PreparedShape, poses: NO_POSES, at: 0 };
}

/** Checks and prepares a body, into numbers of its own or those of `out`. */
export function readPlaced(space: Space, value: unknown, name: string, out?: Placed): Placed {
  const fields = readObject(value, name);
  const prepared = space.prepare(fields.shape);
  const body = out ?? atRest(space, prepared);
  body.prepared = prepared;
  for (let index = space.dimension; index < body.poses.length; index++) body.poses[index] = space.restPose[index];
  const parts = space.readPose(fields, body.poses, 0);
  if ((parts & POSITION) === 0) space.readPosition(undefined, 'position', body.poses, 0);
  return body;
}

/** A ball about a position, which is checked. */
export function ballAt(space: Space, position: unknown, name: string, radius: number): Placed {
  const ball = atRest(space, space.ball(radius));
  space.readPosition(position, name, ball.poses, 0);
  return ball;
}

/** Adds to a new entity the fields that only some entities have. */
export function withOptionalFields<E extends object>(entity: E, { attachment, root, sweepTurns }: Attributes): E {
  const fields = entity as Record<string, unknown>;
  if (attachment !== undefined) {
    fields.attach = attachment.attach;
    fields.root = root;
  }
  if (sweepTurns) fields.sweepTurns = true;
  return entity;
}

/** A body as plain data. */
export function plainBody(space: Space, { prepared, poses, at }: Placed): BodyIn<Dimension> {
  return { shape: prepared.shape, ...space.writePose(poses, at, POSITION | ORIENTATION) } as BodyIn<Dimension>;
}

/** A body's bounding circle or sphere, as a sector that is open all round. */
export function circleAbout(space: Space, { prepared, poses, at }: Placed): SectorIn<Dimension> {
  const origin = space.writePose(poses, at, POSITION).position;
  const direction = space.dimension === 2 ? { x: 1, y: 0 } : { x: 1, y: 0, z: 0 };
  return { origin, radius: prepared.boundingRadius, direction, angle: FULL_TURN } as SectorIn<Dimension>;
}

export function isSurfaceShape({ type }: { readonly type?: unknown }): boolean {
  return type === 'mesh' || type === 'heightfield';
}

/** As `readPlaced`, for a body that is to be swept. */
export function readMover(space: Space, value: unknown, name: string, out?: Placed): Placed {
  const mover = readPlaced(space, value, name, out);
  const { shape } = mover.prepared;
  if (isSurfaceShape(shape)) throw new TypeError(`${name} must not be a ${shape.type}, which cannot be swept`);
  return mover;
}

/** Adds to a new hit or contact the `triangle` of the one that it was made from, if that has one. */
export function withTriangle<const T extends object>(made: T, { triangle }: { readonly triangle?: number }): T {
  if (triangle !== undefined) (made as { triangle?: number }).triangle = triangle;
  return made;
}

const point = /* @__PURE__ */ new Float64Array(3);

/** Checks and copies a vector. In 2D its z is 0. */
export function readPoint(space: Space, value: unknown, name: string): Vec3 {
  space.readPosition(value, name, point, 0);
  return loadVec3(space.dimension, point, 0);
}

/** A copy of a body at another position. */
export function placedAt(space: Space, { prepared, poses, at }: Placed, position: Vec3): Placed {
  const copy = { prepared, poses: poses.slice(at, at + space.restPose.length), at: 0 };
  storeVec3(space.dimension, position, copy.poses);
  return copy;
}

/** A bound on the world coordinates of a body, and so on how coarsely they are rounded. */
export function magnitudeOf({ dimension }: Space, { prepared, poses, at }: Placed): number {
  const z = dimension === 3 ? Math.abs(poses[at + 2]) : 0;
  return Math.max(Math.abs(poses[at]), Math.abs(poses[at + 1]), z) + prepared.boundingRadius;
}

export function emptyAabb(space: Space): Aabb {
  return new Float64Array(2 * space.dimension);
}

export function aabbOf(space: Space, body: Placed): Aabb {
  const box = emptyAabb(space);
  space.bounds(body, box);
  return box;
}

/** The distance between two positions, each from a place in its numbers. */
export function distanceBetween(axes: number, a: Float64Array, aAt: number, b: Float64Array, bAt: number): number {
  const x = a[aAt] - b[bAt];
  const y = a[aAt + 1] - b[bAt + 1];
  const z = axes === 3 ? a[aAt + 2] - b[bAt + 2] : 0;
  return Math.sqrt(x * x + y * y + z * z);
}

/** `start + way * times`. */
export function along<V extends VecIn<Dimension>>(start: V, way: V, times: number): V {
  const x = start.x + way.x * times + 0;
  const y = start.y + way.y * times + 0;
  return ('z' in start && 'z' in way ? { x, y, z: start.z + way.z * times + 0 } : { x, y }) as V;
}

export function reversed<V extends VecIn<Dimension>>(way: V): V {
  return ('z' in way ? { x: 0 - way.x, y: 0 - way.y, z: 0 - way.z } : { x: 0 - way.x, y: 0 - way.y }) as V;
}

export function centroidOf<V extends VecIn<Dimension>>(points: readonly V[]): V {
  let mean = points[0];
  for (let count = 1; count < points.length; count++)
    mean = along(mean, along(points[count], mean, -1), 1 / (count + 1));
  return mean;
}
