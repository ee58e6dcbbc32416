// The spatial index. Each body has a loose box, stretched along its last move, and only a body that leaves its box
// touches the tree. Invariant: after `sync`, each body's bounds lie inside its loose box. How loose they are decides
// speed alone, never an answer.

import { PackedTree, type SlotRect } from '../../bvh/packed-tree.ts';
import type { Aabb } from '../../core/aabb.ts';
import { aabbsOverlap } from '../../core/aabb.ts';
import { ANY_DOUBLE } from '../../core/hidden-classes.ts';
import { cursor, emptyAabb } from '../../core/placed.ts';
import { copyNumbers, resized, SlotSet } from '../../core/typed-arrays.ts';
import { OUTER, SPHERE_SIZE } from '../store/bounding-spheres.ts';
import type { Journal } from '../store/journal.ts';
import type { Store } from '../store/store.ts';
import { fatten } from './fat-aabb.ts';

/** The footprint of a slot's box. */
export function slotRect(store: Store, slot: number, box: Aabb): SlotRect {
  const rect = { minX: ANY_DOUBLE, minY: ANY_DOUBLE, maxX: ANY_DOUBLE, maxY: ANY_DOUBLE, slot };
  store.space.footprint(box, rect);
  return rect;
}

/** Moving one item in the tree costs about as much as loading this many. */
const LOADS_PER_MOVE = 2;

export class DynamicTree {
  readonly tree = new PackedTree();
  /** The loose boxes, by slot. */
  boxes = new Float64Array(0);
  /** Rises whenever a slot gets a new box or loses its own. */
  versions = new Int32Array(0);
  readonly #store: Store;
  readonly #stale = new SlotSet();
  readonly #body = cursor();
  readonly #earlier = cursor();
  readonly #box: Aabb;
  readonly #rect = { minX: ANY_DOUBLE, minY: ANY_DOUBLE, maxX: ANY_DOUBLE, maxY: ANY_DOUBLE };

  constructor(store: Store) {
    this.#store = store;
    this.#box = emptyAabb(store.space);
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
    if (escaped.length * LOADS_PER_MOVE > this.tree.size) this.#reload(escaped);
    else if (escaped.length > 0) this.#reinsert(escaped);
    stale.clear();
    return this;
  }

  #ballFits(slot: number): boolean {
    const { spheres, space } = this.#store;
    const { numbers } = spheres;
    const axes = space.dimension;
    const ball = slot * SPHERE_SIZE;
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
    if (!store.read(slot, store.tick, this.#body)) return !this.tree.has(slot);
    const box = this.#box;
    store.space.bounds(this.#body, box);
    const axes = store.space.dimension;
    const at = slot * box.length;
    for (let axis = 0; axis < axes; axis++) {
      if (box[axis] < this.boxes[at + axis] || box[axes + axis] > this.boxes[at + axes + axis]) return false;
    }
    return true;
  }

  /** Leaves in the tree's `gathered` the slots whose boxes meet that of a slot, and returns their number. */
  gatherAround(slot: number): number {
    const { space } = this.#store;
    const { tree, boxes } = this;
    if (!tree.has(slot)) return 0;
    const box = this.#boxOf(slot);
    space.footprint(box, this.#rect);
    const found = tree.gather(this.#rect);
    // In the plane, a box is its own footprint.
    if (space.dimension === 2) return found;
    let kept = 0;
    for (let at = 0; at < found; at++) {
      const other = tree.gathered[at];
      tree.gathered[kept] = other;
      kept += +aabbsOverlap(box, 0, boxes, other * box.length, space.dimension);
    }
    return kept;
  }

  #reinsert(slots: readonly number[]): void {
    const spacing = this.tree.spacing();
    for (const slot of slots) {
      this.tree.remove(slot);
      if (!this.#refit(slot, spacing)) continue;
      this.#store.space.footprint(this.#box, this.#rect);
      this.tree.insert(slot, this.#rect);
    }
  }

  #reload(escaped: readonly number[]): void {
    const store = this.#store;
    const spacing = this.tree.spacing();
    for (const slot of escaped) this.#refit(slot, spacing);
    const rects: SlotRect[] = [];
    for (let slot = 0; slot < store.slotCount; slot++) {
      if (store.attributesAt(slot, store.tick)) rects.push(slotRect(store, slot, this.#boxOf(slot)));
    }
    this.tree.load(rects);
  }

  /** Gives a slot a new box, which is left in `#box` too, unless the slot is empty. */
  #refit(slot: number, spacing: number): boolean {
    const store = this.#store;
    const { space, tick } = store;
    const box = this.#box;
    this.versions[slot]++;
    if (!store.read(slot, tick, this.#body)) return false;
    space.bounds(this.#body, box);
    if (store.read(slot, tick - 1, this.#earlier) && !store.teleportedAt(slot, tick)) {
      fatten(space, box, this.#body, this.#earlier, spacing, slot + tick);
    }
    copyNumbers(box, 0, this.boxes, slot * box.length, box.length);
    return true;
  }

  /** Good until the next call. */
  #boxOf(slot: number): Aabb {
    const box = this.#box;
    copyNumbers(this.boxes, slot * box.length, box, 0, box.length);
    return box;
  }

  #reserve(): void {
    const { capacity } = this.#store;
    if (this.versions.length === capacity) return;
    this.boxes = resized(this.boxes, capacity * this.#box.length, Infinity);
    this.versions = resized(this.versions, capacity);
    this.#stale.reserve(capacity);
  }
}
