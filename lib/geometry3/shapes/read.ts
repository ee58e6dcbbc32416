// Readers for 3D values that come from users. Each checks and copies.
import {
  type Fields,
  isNumber,
  isObject,
  readArray,
  readChoice,
  readLength,
  readNumber,
  readObject,
} from '../../core/input/check.ts';
import { MAX_SHAPE_POINTS } from '../../core/input/limits.ts';
import type { Shape3, Vec3 } from '../../core/types/geometry3.ts';
import { readSurfaceShape } from '../surface/read-surface.ts';

const TYPES = ['sphere', 'box', 'capsule', 'hull', 'mesh', 'heightfield'] as const;

/** Checks a vector, and writes it as the position of a pose. */
export function readPosition(value: unknown, name: string, poses: Float64Array, at: number): void {
  const { x, y, z } = readObject(value, name);
  // Field names are built only for a message.
  poses[at] = isNumber(x) ? x + 0 : readNumber(x, `${name}.x`);
  poses[at + 1] = isNumber(y) ? y + 0 : readNumber(y, `${name}.y`);
  poses[at + 2] = isNumber(z) ? z + 0 : readNumber(z, `${name}.z`);
}

const numbers = new Float64Array(3);

export function readVec3(value: unknown, name: string): Vec3 {
  readPosition(value, name, numbers, 0);
  return { x: numbers[0], y: numbers[1], z: numbers[2] };
}

export function checkRotation(poses: Float64Array, at: number, name: string): void {
  if (poses[at + 3] === 0 && poses[at + 4] === 0 && poses[at + 5] === 0 && poses[at + 6] === 0) {
    throw new RangeError(`${name} must not be zero; the quaternion of no turn is { x: 0, y: 0, z: 0, w: 1 }`);
  }
}

/** Checks a quaternion, and writes it as the rotation of a pose. */
export function readRotation(value: unknown, name: string, poses: Float64Array, at: number): void {
  readPosition(value, name, poses, at + 3);
  const { w } = value as Fields;
  poses[at + 6] = isNumber(w) ? w + 0 : readNumber(w, `${name}.w`);
  checkRotation(poses, at, name);
}

/** An angle that was passed over in silence would leave a body unturned. */
export function refuseAngle(name: string): never {
  throw new TypeError(`${name} is for 2D; a 3D body turns by rotation, a quaternion`);
}

function readHullPoints(value: unknown, name: string): Vec3[] {
  const { length } = readArray(value, name);
  if (length === 0 || length > MAX_SHAPE_POINTS) {
    throw new RangeError(`${name} must hold 1 to ${MAX_SHAPE_POINTS} points, not ${length}`);
  }
  return Array.from(value as unknown[], (point, index) => readVec3(point, `${name}[${index}]`));
}

export function readShape3(value: unknown, name: string): Shape3 {
  const shape = readObject(value, name);
  const size = (field: string): number => readLength(shape[field], `${name}.${field}`);
  const type = readChoice(shape.type, `${name}.type`, TYPES);
  if (type === 'sphere') return { type, radius: size('radius') };
  if (type === 'box') return { type, width: size('width'), height: size('height'), depth: size('depth') };
  if (type === 'capsule') return { type, length: size('length'), radius: size('radius') };
  if (type !== 'hull') return readSurfaceShape(shape, name);
  return { type, points: readHullPoints(shape.points, `${name}.points`) };
}

function sameList(list: unknown, copy: ArrayLike<number> | undefined): boolean {
  if (!isObject(list) || !copy) return list === copy;
  let same = list.length === copy.length;
  for (let at = 0; same && at < copy.length; at++) same = list[at] === copy[at];
  return same;
}

/** Whether a shape still says what was copied from it: its owner may have changed it since. */
export function stillDescribes(shape: Fields, copy: Shape3): boolean {
  if (shape.type !== copy.type) return false;
  if (copy.type === 'sphere') return shape.radius === copy.radius;
  if (copy.type === 'box')
    return shape.width === copy.width && shape.height === copy.height && shape.depth === copy.depth;
  if (copy.type === 'capsule') return shape.length === copy.length && shape.radius === copy.radius;
  if (copy.type === 'mesh') return sameList(shape.positions, copy.positions) && sameList(shape.indices, copy.indices);
  if (copy.type === 'heightfield') {
    const sameGrid = shape.columns === copy.columns && shape.rows === copy.rows && shape.cellSize === copy.cellSize;
    return sameGrid && sameList(shape.heights, copy.heights);
  }
  const { points } = shape;
  if (!Array.isArray(points) || points.length !== copy.points.length) return false;
  return copy.points.every(({ x, y, z }, index) => {
    const point: unknown = points[index];
    return isObject(point) && point.x === x && point.y === y && point.z === z;
  });
}
