// The `move` update: many poses in columns. It is the way to feed a busy world, so its loops are kept plain.
import { type Fields, messageOf, readFlag, readNumber, refuse } from '../../core/input/check.ts';
import { MAX_MAGNITUDE } from '../../core/input/limits.ts';
import { readId } from '../../core/order.ts';
import { ORIENTATION, POSITION, type Space } from '../../core/space.ts';
import { isOversized, roomFor } from '../../core/typed-arrays.ts';
import type { Id } from '../../core/types/entities.ts';
import type { IdList } from '../store/slot-table.ts';

export interface Move {
  readonly op: 'move';
  readonly list: IdList;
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

function sameIds(given: ArrayLike<unknown>, ids: readonly Id[]): boolean {
  const { length } = ids;
  if (given.length !== length) return false;
  for (let row = 0; row < length; row++) if (given[row] !== ids[row]) return false;
  return true;
}

/** Most games move the same ids on each tick. Those need no new copy, and their slots are still known. */
function readIds(given: ArrayLike<unknown>, earlier?: IdList): IdList {
  if (earlier && sameIds(given, earlier.ids)) return earlier;
  const ids = new Array<Id>(given.length);
  for (let row = 0; row < ids.length; row++) ids[row] = readId(given[row], 'each of ids');
  return { ids, slots: new Int32Array(ids.length), foundAt: undefined };
}

/**
 * Copies the first three numbers of each pose in one pass. False if one may be no valid number. Without a third column,
 * what it writes in the angle's place is never read.
 */
function interleave([xs, ys, thirds = ys]: readonly ArrayLike<unknown>[], poses: Float64Array, size: number): boolean {
  // `isNumber` would load the limit from its module for each value.
  const limit = MAX_MAGNITUDE;
  for (let row = 0, at = 0, { length } = xs; row < length; row++, at += size) {
    const x = xs[row];
    const y = ys[row];
    const third = thirds[row];
    if (typeof x !== 'number' || typeof y !== 'number' || typeof third !== 'number') return false;
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(third) <= limit)) return false;
    poses[at] = x + 0;
    poses[at + 1] = y + 0;
    poses[at + 2] = third + 0;
  }
  return true;
}

/** The slower way to copy a column, which checks whole rotations and names the row that is wrong. */
function checkRows(
  space: Space,
  { list: { ids }, poses }: Move,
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

/** Checks and copies a move. It may share the ids of an earlier move, and take over poses that nobody needs any more. */
export function readMove(space: Space, update: Fields, earlier?: IdList, spare?: Float64Array): Move {
  const size = space.restPose.length;
  const list = readIds(readList(update.ids, 'ids'), earlier);
  const { length } = list.ids;
  const needed = length * size;
  const fits = spare && spare.length >= needed && !isOversized(spare.length, needed);
  const poses = fits ? spare : new Float64Array(spare && list !== earlier ? roomFor(needed) : needed);
  const parts = update[space.columns.orientation] === undefined ? POSITION : POSITION | ORIENTATION;
  const teleport = update.teleport === undefined ? undefined : readFlag(update.teleport, 'teleport');
  const move: Move = { op: 'move', list, poses, parts, teleport };
  const columns = columnsOf(space, parts);
  const values = columns.map(([name, , width]) => readList(update[name], name, length * width));
  const copied = interleave(values, poses, size) ? 3 : 0;
  for (let at = copied; at < columns.length; at++) checkRows(space, move, values[at], columns[at]);
  return move;
}

/** Takes a column out of the poses again. */
function gather(poses: Float64Array, offset: number, width: number, end: number, size: number): number[] {
  const column: number[] = [];
  if (width === 1) for (let at = offset; at < end; at += size) column.push(poses[at]);
  else
    for (let at = offset; at < end; at += size) for (let part = 0; part < width; part++) column.push(poses[at + part]);
  return column;
}

export function plainMove(space: Space, { op, list: { ids }, poses, parts, teleport }: Move): Fields {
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
