import type * as solid from 'rx-spatial/3d';

export type Vec3 = solid.Vec;

export const AXES = { y: { x: 0, y: 1, z: 0 }, z: { x: 0, y: 0, z: 1 } } as const;

export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});
export const times = ({ x, y, z }: Vec3, by: number): Vec3 => ({ x: x * by, y: y * by, z: z * by });
export const plus = (a: Vec3, b: Vec3, by = 1): Vec3 => ({ x: a.x + b.x * by, y: a.y + b.y * by, z: a.z + b.z * by });
export const unit = (vector: Vec3): Vec3 => times(vector, 1 / Math.hypot(vector.x, vector.y, vector.z));

/** Turns a vector toward another that is square to it, and as long. */
export const swung = (from: Vec3, toward: Vec3, angle: number): Vec3 =>
  plus(times(from, Math.cos(angle)), toward, Math.sin(angle));

/** A point of the plane as one of space. */
export const raised = (point: { readonly x: number; readonly y: number }): Vec3 => ({ z: 0, ...point });

export function separation(a: { x: number; y: number }, b: { x: number; y: number }): number {
  const { x, y, z } = plus(raised(a), raised(b), -1);
  return Math.hypot(x, y, z);
}

/** An angle that rounding alone can make, in radians. */
const ROUNDING = 1e-14;

type Edges = { readonly from: Vec3; readonly to: Vec3 };
type Opening = { readonly direction: Vec3; readonly angle: number };

/** A fan round an axis of length 1, in either form, as the level unit vector down its middle and its full angle. */
export function openingOf(fan: Edges | Opening, axis: Vec3): Opening {
  const level = (direction: Vec3): Vec3 => unit(cross(cross(axis, direction), axis));
  if ('angle' in fan) return { direction: level(fan.direction), angle: fan.angle };
  const [start, end] = [level(fan.from), level(fan.to)];
  const left = cross(axis, start);
  const turn = Math.atan2(dot(end, left), dot(end, start));
  // A ray's angle may round to under 0, and is no full turn.
  const angle = turn < -ROUNDING ? turn + 2 * Math.PI : Math.max(turn, 0);
  return { direction: swung(start, left, angle / 2), angle };
}
