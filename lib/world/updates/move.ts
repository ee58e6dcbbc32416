// The `move` update: many poses in columns. It is the way to feed a busy world, so its loops are kept plain.
import { type Fields, messageOf, readFlag, readNumber, refuse } from '../../core/input/check.ts';
import { MAX_MAGNITUDE } from '../../core/input/limits.ts';
import { readId } from '../../core/order.ts';
import { ORIENTATION, POSITION, type Space } from '../../core/space.ts';
import { isOversized, roomFor } from '../../core/typed-arrays.ts';
import type { Id } from '../../core/types/entities.ts';

export interface Move {
  readonly op: 'move';
  readonly ids: Id[];
  /** A pose for each id, of which `parts` are given. There may be room to spare. */
  readonly poses: Float64Array;
  readonly parts: number;
  readonly teleport: boolean | undefined;
}

/** A column of a move, with its place and width in a pose. */
type Column = readonly [name: string, offset: number, width: number];

function columnsOf({ columns, dimension, restPose }: Space, parts: number): Column[] {
  const layout = columns.position.map((name, axis): Column => [name, axis, 1]);
  if (parts & ORIENTATION) layout.push([columns.orientation, dimension, restPose.length - dimension]);
  return layout;
}

function readList(value: unknown, name: string, length?: number): ArrayLike<unknown> {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && 'length' in value)) refuse(name, 'an array', value);
  const list = value as ArrayLike<unknown>;
  if (length !== undefined && list.length !== length) refuse(`${name}.length`, `${length}, to fit ids`, list.length);
  return list;
}

function copyIds(given: ArrayLike<unknown>, ids: Id[]): Id[] {
  ids.length = given.length;
  for (let row = 0; row < ids.length; row++) ids[row] = readId(given[row], 'each of ids');
  return ids;
}

/** Copies a column to every `size`th number from `at` on. False if a value is no valid number. */
function spread(values: ArrayLike<unknown>, poses: Float64Array, at: number, size: number): boolean {
  // `isNumber` would load the limit from its module for each value.
  const limit = MAX_MAGNITUDE;
  for (let row = 0, { length } = values; row < length; row++, at += size) {
    const value = values[row];
    if (!(typeof value === 'number' && Math.abs(value) <= limit)) return false;
    poses[at] = value + 0;
  }
  return true;
}

/** The slower way to copy a column, which checks whole rotations and names the row that is wrong. */
function checkRows(
  space: Space,
  { ids, poses }: Move,
  values: ArrayLike<unknown>,
  [name, offset, width]: Column,
): void {
  const size = space.restPose.length;
  let row = 0;
  try {
    for (; row < ids.length; row++) {
      for (let part = 0; part < width; part++)
        poses[row * size + offset + part] = readNumber(values[row * width + part], name);
      if (offset === space.dimension) space.checkOrientation?.(poses, row * size, name);
    }
  } catch (error) {
    throw new RangeError(`in row ${row}, for ${JSON.stringify(ids[row])}, ${messageOf(error)}`);
  }
}

/** Checks and copies a move. It may take over the arrays of one that is no longer needed. */
export function readMove(space: Space, update: Fields, spare?: Move): Move {
  const size = space.restPose.length;
  const ids = copyIds(readList(update.ids, 'ids'), spare?.ids ?? []);
  const needed = ids.length * size;
  const fits = spare && spare.poses.length >= needed && !isOversized(spare.poses.length, needed);
  const poses = fits ? spare.poses : new Float64Array(spare ? roomFor(needed) : needed);
  const parts = update[space.columns.orientation] === undefined ? POSITION : POSITION | ORIENTATION;
  const teleport = update.teleport === undefined ? undefined : readFlag(update.teleport, 'teleport');
  const move: Move = { op: 'move', ids, poses, parts, teleport };
  for (const column of columnsOf(space, parts)) {
    const [name, offset, width] = column;
    const values = readList(update[name], name, ids.length * width);
    if (width > 1 || !spread(values, poses, offset, size)) checkRows(space, move, values, column);
  }
  return move;
}

/** The reverse of `spread`, for a column of any width. */
function gather(poses: Float64Array, offset: number, width: number, end: number, size: number): number[] {
  const column: number[] = [];
  if (width === 1) for (let at = offset; at < end; at += size) column.push(poses[at]);
  else
    for (let at = offset; at < end; at += size) for (let part = 0; part < width; part++) column.push(poses[at + part]);
  return column;
}

export function plainMove(space: Space, { op, ids, poses, parts, teleport }: Move): Fields {
  const size = space.restPose.length;
  // Arrays that grow by `push` have no holes, and JSON.stringify is faster for those.
  const copy: Id[] = [];
  for (let row = 0; row < ids.length; row++) copy.push(ids[row]);
  const plain: Record<string, unknown> = { op, ids: copy };
  for (const [name, offset, width] of columnsOf(space, parts)) {
    plain[name] = gather(poses, offset, width, ids.length * size, size);
  }
  if (teleport !== undefined) plain.teleport = teleport;
  return plain;
}
