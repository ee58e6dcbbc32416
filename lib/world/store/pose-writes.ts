// Writes poses to the table, saving each slot in the open journal first. A pose that changes nothing is not written, so
// its entity stays the same object.
import { ORIENTATION, POSITION } from '../../core/space.ts';
import { copyNumbers, sameNumbers } from '../../core/typed-arrays.ts';
import type { Journal } from './journal.ts';
import type { SlotTable } from './slot-table.ts';

/** From this many consecutive slots on, block copies are faster than a loop. */
const MIN_RUN = 12;

/** Poses in rows, each for a slot. All give the same parts, the position among them. */
export interface PoseRows {
  readonly slots: Int32Array;
  readonly poses: Float64Array;
  readonly parts: number;
}

/** Takes the given parts of the pose at `poses[at]`. */
export function writePose(
  table: SlotTable,
  journal: Journal,
  slot: number,
  poses: Float64Array,
  at: number,
  parts: number,
  teleport: boolean,
): void {
  const first = parts & POSITION ? 0 : table.dimension;
  const count = (parts & ORIENTATION ? table.poseSize : table.dimension) - first;
  const own = slot * table.poseSize + first;
  if (!teleport && sameNumbers(poses, at + first, table.poses, own, count)) return;
  const entry = journal.save(table, slot);
  if (teleport) journal.teleported[entry] = 1;
  copyNumbers(poses, at + first, table.poses, own, count);
}

/** The first row from `from` on that does not move the next slot, or moves one that this tick has changed already. */
function endOfRun(
  table: SlotTable,
  { tick, count }: Journal,
  { slots, poses }: PoseRows,
  from: number,
  to: number,
): number {
  const { poses: own, changedAt, poseSize } = table;
  let row = from;
  let slot = slots[row];
  for (let at = row * poseSize, ownAt = slot * poseSize; row < to; row++, slot++, at += poseSize, ownAt += poseSize) {
    if (slots[row] !== slot || (count > 0 && changedAt[slot] === tick)) break;
    if (poses[at] === own[ownAt] && poses[at + 1] === own[ownAt + 1]) break;
  }
  return row;
}

function writeRun(
  table: SlotTable,
  journal: Journal,
  { slots, poses, parts }: PoseRows,
  from: number,
  to: number,
): void {
  const { poses: own, poseSize, dimension } = table;
  const offset = (slots[from] - from) * poseSize;
  journal.saveRun(table, slots.subarray(from, to));
  if (parts & ORIENTATION) own.set(poses.subarray(from * poseSize, to * poseSize), from * poseSize + offset);
  else
    for (let at = from * poseSize; at < to * poseSize; at += poseSize)
      copyNumbers(poses, at, own, at + offset, dimension);
}

/** Takes the rows from `from` to before `to`. Games mostly move their entities in the order of their slots. */
export function writePoses(table: SlotTable, journal: Journal, rows: PoseRows, from: number, to: number): void {
  const { slots, poses, parts } = rows;
  for (let row = from; row < to; ) {
    const end = Math.max(endOfRun(table, journal, rows, row, to), row + 1);
    if (end - row >= MIN_RUN) writeRun(table, journal, rows, row, end);
    else
      for (let each = row; each < end; each++)
        writePose(table, journal, slots[each], poses, each * table.poseSize, parts, false);
    row = end;
  }
}
