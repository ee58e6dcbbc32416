// Readers for meshes and heightfields. The copies hold plain arrays, so that an entity stays data that JSON can hold.
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { type Fields, isNumber, isObject, readCount, readLength, readNumber, refuse } from '../../core/input/check.ts';
import { MAX_SURFACE_NUMBERS } from '../../core/input/limits.ts';
import type { HeightfieldShape, MeshShape } from '../../core/types/geometry3.ts';

export type SurfaceShape = MeshShape | HeightfieldShape;

function readList(value: unknown, name: string): ArrayLike<unknown> {
  if (!isObject(value) || !Number.isInteger(value.length)) return refuse(name, 'an array or a typed array', value);
  if ((value.length as number) <= MAX_SURFACE_NUMBERS) return value as unknown as ArrayLike<unknown>;
  throw new RangeError(`${name} must hold at most ${MAX_SURFACE_NUMBERS} numbers, not ${value.length}`);
}

function checkGroups({ length }: ArrayLike<unknown>, size: number, name: string, group: string): void {
  if (length > 0 && length % size === 0) return;
  throw new RangeError(
    `${name} must hold ${size} numbers for each ${group}, and at least one, but its length is ${length}`,
  );
}

function copyCoordinates(list: ArrayLike<unknown>, name: string): number[] {
  const copy = new Array<number>(list.length).fill(ANY_DOUBLE);
  for (let at = 0; at < copy.length; at++) {
    const value = list[at];
    copy[at] = isNumber(value) ? value + 0 : readNumber(value, `${name}[${at}]`);
  }
  return copy;
}

function copyIndices(list: ArrayLike<unknown>, vertices: number, name: string): number[] {
  const copy = new Array<number>(list.length);
  for (let at = 0; at < copy.length; at++) {
    const index = list[at];
    const inRange = typeof index === 'number' && index === (index | 0) && index >= 0 && index < vertices;
    copy[at] = inRange ? index | 0 : refuse(`${name}[${at}]`, `the index of a vertex, 0 to ${vertices - 1}`, index);
  }
  return copy;
}

function readMesh(shape: Fields, name: string): MeshShape {
  const positions = readList(shape.positions, `${name}.positions`);
  if (shape.indices === undefined) {
    checkGroups(positions, 9, `${name}.positions, without indices,`, 'triangle');
    return { type: 'mesh', positions: copyCoordinates(positions, `${name}.positions`) };
  }
  const indices = readList(shape.indices, `${name}.indices`);
  checkGroups(positions, 3, `${name}.positions`, 'vertex');
  checkGroups(indices, 3, `${name}.indices`, 'triangle');
  return {
    type: 'mesh',
    positions: copyCoordinates(positions, `${name}.positions`),
    indices: copyIndices(indices, positions.length / 3, `${name}.indices`),
  };
}

function readHeightfield(shape: Fields, name: string): HeightfieldShape {
  const [columns, rows] = ['columns', 'rows'].map((field) => {
    const count = readCount(shape[field], `${name}.${field}`);
    return count >= 2 ? count : refuse(`${name}.${field}`, 'a number of samples, 2 or more', count);
  });
  const cellSize = readLength(shape.cellSize, `${name}.cellSize`);
  if (cellSize === 0) refuse(`${name}.cellSize`, 'more than zero', cellSize);
  readNumber(cellSize * (Math.max(columns, rows) - 1), `the extent of ${name}`);
  const heights = readList(shape.heights, `${name}.heights`);
  if (heights.length !== columns * rows) {
    throw new RangeError(`${name}.heights must hold columns x rows = ${columns * rows} numbers, not ${heights.length}`);
  }
  return { type: 'heightfield', columns, rows, cellSize, heights: copyCoordinates(heights, `${name}.heights`) };
}

/** Checks and copies a shape. The copy is frozen, which stops immer from walking its arrays to freeze them. */
export function readSurfaceShape(shape: Fields, name: string): SurfaceShape {
  return Object.freeze(shape.type === 'mesh' ? readMesh(shape, name) : readHeightfield(shape, name));
}
