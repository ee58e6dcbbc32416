import { orient2d as clockwise } from 'robust-predicates';
import { isNumber, readNumber, readObject } from '../input/check.ts';
import type { Vec } from '../types/geometry2.ts';

export const ZERO: Vec = { x: 0, y: 0 };

/** Checks and copies a vector. */
export function readVec(value: unknown, name: string): Vec {
  const { x, y } = readObject(value, name);
  // Field names are built only for a message.
  if (isNumber(x) && isNumber(y)) return { x: x + 0, y: y + 0 };
  return { x: readNumber(x, `${name}.x`), y: readNumber(y, `${name}.y`) };
}

/** Math.hypot differs between engines; a square root does not. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function dot(a: Vec, b: Vec): number {
  return a.x * b.x + a.y * b.y;
}

/** Positive if b points to the left of a. */
export function cross(a: Vec, b: Vec): number {
  return a.x * b.y - a.y * b.x;
}

export function unit({ x, y }: Vec): Vec {
  const length = lengthOf(x, y);
  return { x: x / length, y: y / length };
}

/** Positive if a, b, c turn left, negative if right, zero if in line. The sign is exact (Shewchuk, 1997). */
export function orient2d(a: Vec, b: Vec, c: Vec): number {
  return -clockwise(a.x, a.y, b.x, b.y, c.x, c.y);
}

export function samePoint(a: Vec, b: Vec): boolean {
  return a.x === b.x && a.y === b.y;
}
