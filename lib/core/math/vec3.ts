// Immutable vectors for code that serves both dimensions. In 2D their z is 0.

import type { Dimension, VecIn } from '../types/dimensions.ts';
import type { Vec3 } from '../types/geometry3.ts';

export const ZERO3: Vec3 = { x: 0, y: 0, z: 0 };

/** `a + b * times`. */
export function plus(a: Vec3, b: Vec3, times = 1): Vec3 {
  return { x: a.x + times * b.x, y: a.y + times * b.y, z: a.z + times * b.z };
}

export function minus(a: Vec3, b: Vec3): Vec3 {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

export function scaled({ x, y, z }: Vec3, factor: number): Vec3 {
  return { x: factor * x, y: factor * y, z: factor * z };
}

export function dot3(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross3(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function length3(vector: Vec3): number {
  return Math.sqrt(dot3(vector, vector));
}

export function unit3(vector: Vec3): Vec3 {
  const length = length3(vector);
  return { x: vector.x / length, y: vector.y / length, z: vector.z / length };
}

/** The position of a pose. */
export function loadVec3(dimension: Dimension, numbers: Float64Array, at: number): Vec3 {
  return { x: numbers[at], y: numbers[at + 1], z: dimension === 3 ? numbers[at + 2] : 0 };
}

export function storeVec3(dimension: Dimension, { x, y, z }: Vec3, numbers: Float64Array): void {
  numbers[0] = x;
  numbers[1] = y;
  if (dimension === 3) numbers[2] = z;
}

export function toVec3(vector: VecIn<Dimension>): Vec3 {
  return 'z' in vector ? vector : { x: vector.x, y: vector.y, z: 0 };
}

/** A copy for users. Adding 0 turns -0 into 0. */
export function fromVec3(dimension: Dimension, { x, y, z }: Vec3): VecIn<Dimension> {
  return dimension === 3 ? { x: x + 0, y: y + 0, z: z + 0 } : { x: x + 0, y: y + 0 };
}
