// A tree of fat AABBs, for the bodies of a replica that do not suit a grid. It is brought up to date when it is asked.

import { type Aabb, aabbIsWithin } from '../core/aabb.ts';
import { type AabbTree, ANY_LAYER, LOADS_PER_MOVE } from '../core/aabb-tree.ts';
import { cursor, emptyAabb } from '../core/placed.ts';
import type { Placed, Space } from '../core/space.ts';
import { copyNumbers, resized, roomFor } from '../core/typed-arrays.ts';
import { fatten } from '../world/broad-phase/fat-aabb.ts';

export class FatTree {
  readonly #space: Space;
  readonly #tree: AabbTree;
  readonly #slots = new Set<number>();
  /** By slot. */
  #fatAabbs = new Float64Array(0);
  /** The slots whose fat AABBs the tree does not have yet. */
  readonly #refitted = new Set<number>();
  #refits = 0;
  #spacing = 0;
  readonly #box: Aabb;
  readonly #earlier = cursor();

  constructor(space: Space) {
    this.#space = space;
    this.#tree = space.tree();
    this.#box = emptyAabb(space);
  }

  has(slot: number): boolean {
    return this.#slots.has(slot);
  }

  /** Adds a slot, or moves it from the pose at `earlier[earlierAt]`. */
  place(slot: number, body: Placed, earlier: Float64Array, earlierAt: number): void {
    const box = this.#box;
    this.#space.bounds(body, box);
    if (this.has(slot)) {
      if (aabbIsWithin(box, this.#fatAabbs, slot * box.length)) return;
      this.#earlier.poses = earlier;
      this.#earlier.at = earlierAt;
      fatten(this.#space, box, body, this.#earlier, this.#spacing, this.#refits++);
    } else if (slot * box.length >= this.#fatAabbs.length)
      this.#fatAabbs = resized(this.#fatAabbs, roomFor(slot) * box.length);
    copyNumbers(box, 0, this.#fatAabbs, slot * box.length, box.length);
    this.#slots.add(slot);
    this.#refitted.add(slot);
  }

  remove(slot: number): void {
    if (!this.#slots.delete(slot)) return;
    this.#refitted.delete(slot);
    this.#tree.remove(slot);
  }

  /** Writes to `out` at least the slots whose AABBs meet a box, and returns their number. */
  collect(box: Aabb, out: Int32Array): number {
    if (this.#slots.size === 0) return 0;
    if (this.#refitted.size > 0) this.#update();
    return this.#tree.collect(box, ANY_LAYER, out);
  }

  #update(): void {
    const box = this.#box;
    if (this.#refitted.size * LOADS_PER_MOVE > this.#slots.size) {
      const slots = [...this.#slots];
      const boxes = new Float64Array(slots.length * box.length);
      for (let at = 0; at < slots.length; at++)
        copyNumbers(this.#fatAabbs, slots[at] * box.length, boxes, at * box.length, box.length);
      this.#tree.load(
        slots,
        boxes,
        slots.map(() => ANY_LAYER),
      );
    } else {
      for (const slot of this.#refitted) {
        copyNumbers(this.#fatAabbs, slot * box.length, box, 0, box.length);
        this.#tree.remove(slot);
        this.#tree.insert(slot, box, ANY_LAYER);
      }
    }
    this.#refitted.clear();
    this.#spacing = this.#tree.spacing();
  }
}
