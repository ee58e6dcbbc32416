import { isObject, readArray, readChoice, readLength, readObject } from '../../core/input/check.ts';
import { MAX_SHAPE_POINTS } from '../../core/input/limits.ts';
import { readVec } from '../../core/math/vec.ts';
import type { Shape, Vec } from '../../core/types/geometry2.ts';

const TYPES = ['point', 'circle', 'box', 'capsule', 'segment', 'polygon'] as const;

function readPoints(value: unknown, name: string): Vec[] {
  const points = readArray(value, name);
  if (points.length === 0 || points.length > MAX_SHAPE_POINTS) {
    throw new RangeError(`${name} must hold 1 to ${MAX_SHAPE_POINTS} points, not ${points.length}`);
  }
  const copies = new Array<Vec>(points.length);
  for (let index = 0; index < points.length; index++) copies[index] = readVec(points[index], `${name}[${index}]`);
  return copies;
}

function readPolygon(shape: Record<string, unknown>, name: string): Shape {
  const points = readPoints(shape.points, `${name}.points`);
  if (shape.holes === undefined) return { type: 'polygon', points };
  let count = points.length;
  const holes = Array.from(readArray(shape.holes, `${name}.holes`), (value, index) => {
    const hole = readPoints(value, `${name}.holes[${index}]`);
    count += hole.length;
    if (count <= MAX_SHAPE_POINTS) return hole;
    throw new RangeError(`${name} must hold at most ${MAX_SHAPE_POINTS} points, those of its holes included`);
  });
  return holes.length > 0 ? { type: 'polygon', points, holes } : { type: 'polygon', points };
}

/** Checks and copies a shape. */
export function readShape(value: unknown, name: string): Shape {
  const shape = readObject(value, name);
  const length = (field: string): number => readLength(shape[field], `${name}.${field}`);
  const type = readChoice(shape.type, `${name}.type`, TYPES);
  switch (type) {
    case 'point':
      return { type };
    case 'circle':
      return { type, radius: length('radius') };
    case 'box':
      return { type, width: length('width'), height: length('height') };
    case 'capsule':
      return { type, length: length('length'), radius: length('radius') };
    case 'segment':
      return { type, from: readVec(shape.from, `${name}.from`), to: readVec(shape.to, `${name}.to`) };
    case 'polygon':
      return readPolygon(shape, name);
  }
}

function sameVec(copy: Vec, value: unknown): boolean {
  return isObject(value) && value.x === copy.x && value.y === copy.y;
}

function sameList<T>(copy: readonly T[], value: unknown, same: (item: T, other: unknown) => boolean): boolean {
  return Array.isArray(value) && value.length === copy.length && copy.every((item, index) => same(item, value[index]));
}

const sameRing = (copy: readonly Vec[], value: unknown): boolean => sameList(copy, value, sameVec);

/** Whether `value` still says what was copied from it: its owner may have changed it since. */
export function stillDescribes(value: object, copy: Shape): boolean {
  const shape = value as Record<string, unknown>;
  if (shape.type !== copy.type) return false;
  switch (copy.type) {
    case 'point':
      return true;
    case 'circle':
      return shape.radius === copy.radius;
    case 'box':
      return shape.width === copy.width && shape.height === copy.height;
    case 'capsule':
      return shape.length === copy.length && shape.radius === copy.radius;
    case 'segment':
      return sameVec(copy.from, shape.from) && sameVec(copy.to, shape.to);
    case 'polygon':
      return (
        sameRing(copy.points, shape.points) &&
        (shape.holes === undefined ? !copy.holes : sameList(copy.holes ?? [], shape.holes, sameRing))
      );
  }
}
