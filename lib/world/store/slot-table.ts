import type { Attributes, PreparedShape } from '../../core/space.ts';
import { resized, roomFor } from '../../core/typed-arrays.ts';
import type { AnyEntity, Id } from '../../core/types/entities.ts';

export const NO_SLOT = -1;

/** Ids, with the slots in which they were last found. */
export interface IdList {
  readonly ids: readonly Id[];
  readonly slots: Int32Array;
  /** The store's count of changes to its ids when it found them all. */
  foundAt: number | undefined;
}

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
  /** A stack that has every empty slot, once. It may also have some that a rollback has filled again. */
  readonly #free: number[] = [];
  /** By slot: 1 if it is on that stack. */
  #listed = new Uint8Array(0);

  constructor(dimension: number, poseSize: number) {
    this.dimension = dimension;
    this.poseSize = poseSize;
  }

  /** Returns a slot that is empty, and was so before the open tick. */
  take(openTick: number): number {
    for (let slot = this.#free.pop(); slot !== undefined; slot = this.#free.pop()) {
      this.#listed[slot] = 0;
      if (this.attributes[slot] === undefined && this.changedAt[slot] < openTick) return slot;
    }
    return this.#append();
  }

  /** Lets an empty slot be taken again. */
  release(slot: number): void {
    if (this.#listed[slot] === 0) this.#free.push(slot);
    this.#listed[slot] = 1;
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
      const slot = table.#append();
      const attributes = this.attributes[old];
      table.setAttributes(slot, attributes);
      if (attributes) table.slotsById.set(attributes.id, slot);
      else table.release(slot);
      table.entities[slot] = this.entities[old];
      table.poses.set(this.poses.subarray(old * size, (old + 1) * size), slot * size);
      table.changedAt[slot] = this.changedAt[old];
      table.entries[slot] = this.entries[old];
    }
    return table;
  }

  #append(): number {
    if (this.count === this.entries.length) {
      const capacity = roomFor(this.count);
      this.poses = resized(this.poses, capacity * this.poseSize);
      this.changedAt = resized(this.changedAt, capacity, -Infinity);
      this.entries = resized(this.entries, capacity);
      this.#listed = resized(this.#listed, capacity);
    }
    for (const column of [this.attributes, this.ids, this.shapes, this.entities]) column.push(undefined);
    return this.count++;
  }
}
