// Axis-aligned bounding boxes (AABBs), and tests on them.
import { marginFor } from './math/tolerance.ts';

/** Axis-aligned bounds: the least coordinate on each axis, then the greatest on each. */
export type Aabb = Float64Array;

export interface Aabb2 {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function aabb2Distance(a: Aabb2, b: Aabb2): number {
  const x = Math.max(0, a.minX - b.maxX, b.minX - a.maxX);
  const y = Math.max(0, a.minY - b.maxY, b.minY - a.maxY);
  return Math.sqrt(x * x + y * y);
}

/** The share of the shift (x, y) after which `mover` first meets `other`, or Infinity if it never does. */
export function aabb2TimeOfImpact(mover: Aabb2, x: number, y: number, other: Aabb2): number {
  let enter = 0;
  let leave = 1;
  if (x !== 0) {
    enter = Math.max(enter, (x > 0 ? other.minX - mover.maxX : other.maxX - mover.minX) / x);
    leave = Math.min(leave, (x > 0 ? other.maxX - mover.minX : other.minX - mover.maxX) / x);
  } else if (mover.minX > other.maxX || other.minX > mover.maxX) return Infinity;
  if (y !== 0) {
    enter = Math.max(enter, (y > 0 ? other.minY - mover.maxY : other.maxY - mover.minY) / y);
    leave = Math.min(leave, (y > 0 ? other.maxY - mover.minY : other.minY - mover.maxY) / y);
  } else if (mover.minY > other.maxY || other.minY > mover.maxY) return Infinity;
  return enter <= leave ? enter : Infinity;
}

/** The margin for rounding among the coordinates of a box. */
export function marginOf(box: Aabb): number {
  let size = 0;
  for (let index = 0; index < box.length; index++) size += Math.abs(box[index]);
  return marginFor(size);
}

/** Grows a box to hold the ball about a position. */
export function includeSphere(box: Aabb, position: ArrayLike<number>, at: number, radius: number): void {
  const axes = box.length / 2;
  for (let axis = 0; axis < axes; axis++) {
    box[axis] = Math.min(box[axis], position[at + axis] - radius);
    box[axes + axis] = Math.max(box[axes + axis], position[at + axis] + radius);
  }
}

/** Whether a box is inside the one at `outer[at]`. */
export function aabbIsWithin(box: Aabb, outer: Float64Array, at: number): boolean {
  for (let axis = 0, axes = box.length >> 1; axis < axes; axis++) {
    if (box[axis] < outer[at + axis] || box[axes + axis] > outer[at + axes + axis]) return false;
  }
  return true;
}

export function aabbsOverlap(a: Float64Array, aAt: number, b: Float64Array, bAt: number, axes: number): boolean {
  let meet = 1;
  for (let axis = 0; axis < axes; axis++) {
    meet &= +(a[aAt + axis] <= b[bAt + axes + axis]) & +(b[bAt + axis] <= a[aAt + axes + axis]);
  }
  return meet === 1;
}
