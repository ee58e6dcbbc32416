// A tree of fat AABBs, as in Box2D's dynamic tree: each body's AABB is enlarged along its last move, and only a body
// that leaves its fat AABB is moved in the tree. How fat they are decides speed alone, never an answer.

import { type Aabb, aabbIsWithin } from '../../core/aabb.ts';
import { type AabbTree, LOADS_PER_MOVE } from '../../core/aabb-tree.ts';
import { cursor, emptyAabb } from '../../core/placed.ts';
import { copyNumbers, resized, SlotSet } from '../../core/typed-arrays.ts';
import { OUTER, SPHERE_SIZE } from '../store/bounding-spheres.ts';
import type { Journal } from '../store/journal.ts';
import { motionsOf, type SlotFilter } from '../store/motions.ts';
import type { Store } from '../store/store.ts';
import { fatten } from './fat-aabb.ts';

/** Checking one body against its fat AABB costs about as much as noting this many moves. */
const NOTES_PER_BODY = 4;

export class DynamicTree {
  /** For queries, after `update`. */
  readonly tree: AabbTree;
  readonly #store: Store;
  readonly #only: SlotFilter | undefined;
  /** By slot. */
  #fatAabbs = new Float64Array(0);
  #versions = new Int32Array(0);
  /** The slots that have changed since the last `update`. */
  readonly #moved = new SlotSet();
  /** Whether any slot may have moved, whatever `#moved` says. */
  #allMoved = true;
  /** How many changes have been noted since then. */
  #noted = 0;
  readonly #body = cursor();
  readonly #earlier = cursor();
  readonly #box: Aabb;

  /** With `only`, it holds just some slots. */
  constructor(store: Store, only?: SlotFilter) {
    this.#store = store;
    this.#only = only;
    this.tree = store.space.tree();
    this.#box = emptyAabb(store.space);
    this.#reserve();
  }

  /** Takes note of a closed tick. The work waits for `update`. */
  note(journal: Journal): void {
    const { count, slots, reshaped, replaced, attributes } = journal;
    this.#reserve();
    // While nobody asks, finding out which bodies move soon costs more than looking at all of them once.
    this.#allMoved ||= 2 * this.#moved.count > this.#store.size || this.#noted > NOTES_PER_BODY * this.#store.size;
    this.#noted += count;
    if (!this.#allMoved) {
      const only = this.#only;
      const motions = motionsOf(this.#store, journal, only);
      for (let entry = 0; entry < count; entry++) {
        if (motions[entry] > 0 && (!only || only(slots[entry]))) this.#moved.add(slots[entry]);
      }
    }
    // A fat AABB that was fitted to another shape may be far too large.
    for (const entry of reshaped) this.#evict(slots[entry]);
    for (const entry of replaced) {
      if (attributes[entry]?.layer !== this.#store.attributesAt(slots[entry], this.#store.tick)?.layer)
        this.#evict(slots[entry]);
    }
  }

  /** Brings the tree up to the store's last closed tick. */
  update(): this {
    this.#noted = 0;
    if (this.#allMoved) this.#placeAll();
    if (this.#moved.count > 0) this.#refitMoved();
    return this;
  }

  /** See `BroadPhase.versionOf`. */
  versionOf(slot: number): number {
    return this.#versions[slot];
  }

  /** See `BroadPhase.neighborsOf`. */
  neighborsOf(slot: number, out: Int32Array): number {
    if (!this.tree.has(slot)) return 0;
    copyNumbers(this.#fatAabbs, slot * this.#box.length, this.#box, 0, this.#box.length);
    return this.tree.collect(this.#box, this.#store.spheres.layers[2 * slot + 1], out);
  }

  /** See `BroadPhase.validate`. */
  validate(): void {
    const store = this.#store;
    this.tree.validate(this.#fatAabbs, (slot) => this.#layerOf(slot));
    for (let slot = 0; slot < store.slotCount; slot++) {
      const inUse = this.#read(slot);
      if (inUse !== this.tree.has(slot)) throw new Error(`the tree and the store disagree on slot ${slot}`);
      if (inUse && !this.#sphereFits(slot) && !this.#aabbFits(slot)) {
        throw new Error(`the body in slot ${slot} has left its fat AABB`);
      }
    }
  }

  /** Makes a slot get a new fat AABB. */
  #evict(slot: number): void {
    this.#moved.add(slot);
    this.#fatAabbs[slot * this.#box.length] = Infinity;
  }

  #placeAll(): void {
    this.#reserve();
    for (let slot = 0; slot < this.#store.slotCount; slot++) {
      if (!this.#read(slot)) continue;
      this.#store.spheres.place(slot, this.#body.poses, this.#body.at);
      this.#moved.add(slot);
    }
    this.#allMoved = false;
  }

  #refitMoved(): void {
    const moved = this.#moved;
    const escaped: number[] = [];
    for (let index = 0; index < moved.count; index++) {
      const slot = moved.slots[index];
      if (!this.#sphereFits(slot) && !this.#aabbFits(slot)) escaped.push(slot);
    }
    if (escaped.length * LOADS_PER_MOVE > this.tree.size) this.#reload(escaped);
    else if (escaped.length > 0) this.#reinsert(escaped);
    moved.clear();
  }

  /** Whether a body's bounding sphere is inside its fat AABB. */
  #sphereFits(slot: number): boolean {
    const { spheres, space } = this.#store;
    const { numbers } = spheres;
    const fat = this.#fatAabbs;
    const axes = space.dimension;
    const sphere = slot * SPHERE_SIZE;
    const at = slot * 2 * axes;
    const radius = numbers[sphere + OUTER];
    for (let axis = 0; axis < axes; axis++) {
      const center = numbers[sphere + axis];
      if (center - radius < fat[at + axis] || center + radius > fat[at + axes + axis]) return false;
    }
    return true;
  }

  /** The same for its AABB, which takes longer to find, but is tighter for a slender body. */
  #aabbFits(slot: number): boolean {
    if (!this.#read(slot)) return !this.tree.has(slot);
    this.#store.space.bounds(this.#body, this.#box);
    return aabbIsWithin(this.#box, this.#fatAabbs, slot * this.#box.length);
  }

  #reinsert(slots: readonly number[]): void {
    const spacing = this.tree.spacing();
    for (const slot of slots) {
      this.tree.remove(slot);
      if (this.#refit(slot, spacing)) this.tree.insert(slot, this.#box, this.#layerOf(slot));
    }
  }

  #reload(escaped: readonly number[]): void {
    const store = this.#store;
    const { length } = this.#box;
    const spacing = this.tree.spacing();
    for (const slot of escaped) this.#refit(slot, spacing);
    const slots: number[] = [];
    const boxes = new Float64Array(store.slotCount * length);
    for (let slot = 0; slot < store.slotCount; slot++) {
      if (!this.#read(slot)) continue;
      copyNumbers(this.#fatAabbs, slot * length, boxes, slots.length * length, length);
      slots.push(slot);
    }
    this.tree.load(
      slots,
      boxes,
      slots.map((slot) => this.#layerOf(slot)),
    );
  }

  /** Gives a slot a new fat AABB, which is left in `#box` too. Returns false if the slot is empty. */
  #refit(slot: number, spacing: number): boolean {
    const store = this.#store;
    const { space, tick } = store;
    const box = this.#box;
    this.#versions[slot]++;
    if (!this.#read(slot)) return false;
    space.bounds(this.#body, box);
    if (store.read(slot, tick - 1, this.#earlier) && !store.teleportedAt(slot, tick)) {
      fatten(space, box, this.#body, this.#earlier, spacing, slot + tick);
    }
    copyNumbers(box, 0, this.#fatAabbs, slot * box.length, box.length);
    return true;
  }

  #layerOf(slot: number): number {
    return this.#store.spheres.layers[2 * slot];
  }

  /** Points `#body` at a slot's present body, if the tree is to hold one. */
  #read(slot: number): boolean {
    return (!this.#only || this.#only(slot)) && this.#store.read(slot, this.#store.tick, this.#body) !== undefined;
  }

  #reserve(): void {
    const { capacity } = this.#store;
    if (this.#versions.length === capacity) return;
    this.#fatAabbs = resized(this.#fatAabbs, capacity * this.#box.length, Infinity);
    this.#versions = resized(this.#versions, capacity);
    this.#moved.reserve(capacity);
  }
}
