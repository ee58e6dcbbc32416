// The spatial index. Each body has a loose box, stretched along its last move, and only a body that leaves its box
// touches the tree. Invariant: after `sync`, each body's bounds lie inside its loose box. How loose they are decides
// speed alone, never an answer.

import { copyNumbers, resized, SlotSet } from '../../tree/columns.ts';
import { PackedTree, type SlotRect } from '../../tree/packed-tree.ts';
import { cursor, emptyBox } from '../placed.ts';
import type { Box } from '../space.ts';
import { BALL_SIZE, OUTER } from '../store/balls.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { loosen } from './stretch.ts';

/** The footprint of a slot's box. */
export function slotRect(store: Store, slot: number, box: Box): SlotRect {
  const rect = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5, slot };
  store.space.footprint(box, rect);
  return rect;
}

/** Moving one item in the tree costs about as much as loading this many. */
const LOADS_PER_MOVE = 6;

export class BoundsIndex {
  readonly tree = new PackedTree();
  readonly rects: (SlotRect | undefined)[] = [];
  /** The loose boxes, by slot. */
  boxes = new Float64Array(0);
  /** Rises whenever a slot gets a new box or loses its own. */
  versions = new Int32Array(0);
  readonly #store: Store;
  readonly #stale = new SlotSet();
  readonly #body = cursor();
  readonly #earlier = cursor();
  readonly #box: Box;
  #shortLived = new Uint8Array(0);
  #size = 0;

  constructor(store: Store) {
    this.#store = store;
    this.#box = emptyBox(store.space);
    this.#reserve();
    for (let slot = 0; slot < store.slotCount; slot++) this.#stale.add(slot);
  }

  /** Takes note of a closed tick. The work waits until someone asks. */
  note({ count, slots, motions }: Journal): void {
    this.#reserve();
    for (let entry = 0; entry < count; entry++) {
      if (motions[entry] > 0) this.#stale.add(slots[entry]);
      // The box was fitted to another shape, and may be far too large.
      if (motions[entry] === Infinity) this.boxes[slots[entry] * this.#box.length] = Infinity;
    }
  }

  /** Brings the tree up to the store's last closed tick. */
  sync(): this {
    const stale = this.#stale;
    if (stale.count === 0) return this;
    const escaped: number[] = [];
    for (let index = 0; index < stale.count; index++) {
      const slot = stale.slots[index];
      if (!this.#ballFits(slot) && !this.#boundsFit(slot)) escaped.push(slot);
    }
    if (escaped.length * LOADS_PER_MOVE > this.#size) this.#reload(escaped);
    else if (escaped.length > 0) this.#reinsert(escaped);
    stale.clear();
    return this;
  }

  #ballFits(slot: number): boolean {
    const { balls, space } = this.#store;
    const { numbers } = balls;
    const axes = space.dimension;
    const ball = slot * BALL_SIZE;
    const at = slot * 2 * axes;
    const radius = numbers[ball + OUTER];
    for (let axis = 0; axis < axes; axis++) {
      const center = numbers[ball + axis];
      if (center - radius < this.boxes[at + axis] || center + radius > this.boxes[at + axes + axis]) return false;
    }
    return true;
  }

  /** A slender body's bounds are tighter than its ball. */
  #boundsFit(slot: number): boolean {
    const store = this.#store;
    if (!store.read(slot, store.tick, this.#body)) return this.rects[slot] === undefined;
    const box = this.#box;
    store.space.bounds(this.#body, box);
    const axes = store.space.dimension;
    const at = slot * box.length;
    for (let axis = 0; axis < axes; axis++) {
      if (box[axis] < this.boxes[at + axis] || box[axes + axis] > this.boxes[at + axes + axis]) return false;
    }
    return true;
  }

  #reinsert(slots: readonly number[]): void {
    const spacing = this.tree.spacing();
    this.tree.removeAll(slots.map((slot) => this.rects[slot]).filter((rect) => rect !== undefined));
    for (const slot of slots) {
      const rect = this.#refit(slot, spacing);
      if (rect) this.tree.insert(rect);
    }
  }

  /** Short-lived boxes are renewed too, escaped or not, so that the next load is as far off as it can be. */
  #reload(escaped: readonly number[]): void {
    const spacing = this.tree.spacing();
    for (const slot of escaped) this.#shortLived[slot] = 1;
    for (const slot of this.#stale.slots.subarray(0, this.#stale.count)) {
      if (this.#shortLived[slot] === 1) this.#refit(slot, spacing);
    }
    this.tree.load(this.rects.filter((rect) => rect !== undefined));
  }

  #refit(slot: number, spacing: number): SlotRect | undefined {
    const store = this.#store;
    const { space, tick } = store;
    const box = this.#box;
    let rect: SlotRect | undefined;
    this.#shortLived[slot] = 0;
    if (store.read(slot, tick, this.#body)) {
      space.bounds(this.#body, box);
      if (store.read(slot, tick - 1, this.#earlier) && !store.teleportedAt(slot, tick)) {
        this.#shortLived[slot] = Number(loosen(space, box, this.#body, this.#earlier, spacing, slot + tick));
      }
      copyNumbers(box, 0, this.boxes, slot * box.length, box.length);
      rect = slotRect(store, slot, box);
    }
    this.#size += Number(rect !== undefined) - Number(this.rects[slot] !== undefined);
    this.rects[slot] = rect;
    this.versions[slot]++;
    return rect;
  }

  #reserve(): void {
    const { capacity, slotCount } = this.#store;
    while (this.rects.length < slotCount) this.rects.push(undefined);
    if (this.versions.length === capacity) return;
    this.boxes = resized(this.boxes, capacity * this.#box.length, Infinity);
    this.versions = resized(this.versions, capacity);
    this.#shortLived = resized(this.#shortLived, capacity);
    this.#stale.reserve(capacity);
  }
}
