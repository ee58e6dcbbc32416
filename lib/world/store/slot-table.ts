import type { Attributes, PreparedShape } from '../../core/space.ts';
import { resized, roomFor } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';

export const NO_SLOT = -1;

/** The latest state of every slot, in columns. Only the store and its journals touch it. */
export class SlotTable {
  /** Every slot in use is below this. */
  count = 0;
  readonly slotsById = new Map<Id, number>();
  readonly attributes: (Attributes | undefined)[] = [];
  /** Two fields of the attributes again, since each object is a cache miss away. */
  readonly ids: (Id | undefined)[] = [];
  readonly shapes: (PreparedShape | undefined)[] = [];
  /** Filled when first asked for. */
  readonly entities: (AnyEntity | undefined)[] = [];
  poses = new Float64Array(0);
  /** The last tick that changed each slot, and its entry in that tick's journal. */
  changedAt = new Float64Array(0);
  entries = new Int32Array(0);
  readonly dimension: number;
  readonly poseSize: number;

  constructor(dimension: number, poseSize: number) {
    this.dimension = dimension;
    this.poseSize = poseSize;
  }

  /** Returns a new, empty slot. */
  append(): number {
    if (this.count === this.entries.length) {
      const capacity = roomFor(this.count);
      this.poses = resized(this.poses, capacity * this.poseSize);
      this.changedAt = resized(this.changedAt, capacity, -Infinity);
      this.entries = resized(this.entries, capacity);
    }
    for (const column of [this.attributes, this.ids, this.shapes, this.entities]) column.push(undefined);
    return this.count++;
  }

  setAttributes(slot: number, attributes: Attributes | undefined): void {
    this.attributes[slot] = attributes;
    this.ids[slot] = attributes?.id;
    this.shapes[slot] = attributes?.prepared;
  }

  /** A table of only some slots, numbered from 0 in the order given. */
  subset(slots: readonly number[]): SlotTable {
    const size = this.poseSize;
    const table = new SlotTable(this.dimension, size);
    for (const old of slots) {
      const slot = table.append();
      const attributes = this.attributes[old];
      table.setAttributes(slot, attributes);
      if (attributes) table.slotsById.set(attributes.id, slot);
      table.entities[slot] = this.entities[old];
      table.poses.set(this.poses.subarray(old * size, (old + 1) * size), slot * size);
      table.changedAt[slot] = this.changedAt[old];
      table.entries[slot] = this.entries[old];
    }
    return table;
  }
}
