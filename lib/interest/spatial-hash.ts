// A uniform grid of points, hashed into a table of linked lists (Ericson, Real-Time Collision Detection, section 7.1).
// It has no bounds, and a point that stays in its cell costs nothing.

import type { Aabb } from '../core/aabb.ts';
import { SlotSet } from '../core/typed-arrays.ts';

const NONE = -1;

/** Cells are numbered up to this on each axis, so that their numbers are small integers. */
const MAX_CELL = 1 << 29;

/** Multiplicative hashing: 2^32 times the inverse powers of the root of x^4 = x + 1, which spread a lattice evenly. */
const HASH_X = 0xd1b54a33 | 0;
const HASH_Y = 0xabc98389 | 0;
const HASH_Z = 0x8cb92ba7 | 0;

export class SpatialHash {
  #size = 0;
  readonly #axes: number;
  readonly #cellsPerUnit: number;
  /** The bits of a hash that are dropped, to leave the number of a bucket. */
  readonly #shift: number;
  /** The first slot of each bucket. */
  readonly #heads: Int32Array;
  /** By slot. */
  readonly #buckets: Int32Array;
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  /** The buckets that a search has been to, since cells may share one. */
  readonly #visited = new SlotSet();

  /** It holds slots below `capacity`, which is at least 1. */
  constructor(axes: number, cellSize: number, capacity: number) {
    this.#axes = axes;
    this.#cellsPerUnit = 1 / cellSize;
    this.#shift = Math.clz32(capacity);
    this.#heads = new Int32Array(1 << (32 - this.#shift)).fill(NONE);
    this.#buckets = new Int32Array(capacity).fill(NONE);
    this.#next = new Int32Array(capacity);
    this.#previous = new Int32Array(capacity);
    this.#visited.reserve(this.#heads.length);
  }

  has(slot: number): boolean {
    return this.#buckets[slot] !== NONE;
  }

  /** Adds or moves a slot. Returns false, and does nothing, if the position is beyond the last cell. */
  place(slot: number, positions: Float64Array, at: number): boolean {
    const x = positions[at] * this.#cellsPerUnit;
    const y = positions[at + 1] * this.#cellsPerUnit;
    const z = this.#axes === 3 ? positions[at + 2] * this.#cellsPerUnit : 0;
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < MAX_CELL)) return false;
    const bucket = this.#bucketOf(Math.floor(x), Math.floor(y), Math.floor(z));
    if (bucket !== this.#buckets[slot]) this.#link(slot, bucket);
    return true;
  }

  remove(slot: number): void {
    const bucket = this.#buckets[slot];
    if (bucket === NONE) return;
    const next = this.#next[slot];
    const previous = this.#previous[slot];
    if (previous === NONE) this.#heads[bucket] = next;
    else this.#next[previous] = next;
    if (next !== NONE) this.#previous[next] = previous;
    this.#buckets[slot] = NONE;
    this.#size--;
  }

  /** Appends to the `count` slots in `out` at least those within `padding` of a box, each once. Returns the new count. */
  collect(box: Aabb, padding: number, out: Int32Array, count: number): number {
    if (this.#size === 0) return count;
    const axes = this.#axes;
    const minX = this.#cellOf(box[0] - padding);
    const minY = this.#cellOf(box[1] - padding);
    const minZ = axes === 3 ? this.#cellOf(box[2] - padding) : 0;
    const maxX = this.#cellOf(box[axes] + padding);
    const maxY = this.#cellOf(box[axes + 1] + padding);
    const maxZ = axes === 3 ? this.#cellOf(box[5] + padding) : 0;
    const heads = this.#heads;
    const next = this.#next;
    const visited = this.#visited;
    let end = count;
    if ((maxX - minX + 1) * (maxY - minY + 1) * (maxZ - minZ + 1) > heads.length) {
      for (let slot = 0; slot < next.length; slot++) if (this.has(slot)) out[end++] = slot;
      return end;
    }
    for (let z = minZ; z <= maxZ; z++) {
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX; x <= maxX; x++) {
          const bucket = this.#bucketOf(x, y, z);
          if (visited.has(bucket)) continue;
          visited.add(bucket);
          for (let slot = heads[bucket]; slot !== NONE; slot = next[slot]) out[end++] = slot;
        }
      }
    }
    visited.clear();
    return end;
  }

  #cellOf(coordinate: number): number {
    return Math.floor(Math.max(-MAX_CELL, Math.min(coordinate * this.#cellsPerUnit, MAX_CELL))) | 0;
  }

  #bucketOf(x: number, y: number, z: number): number {
    return (Math.imul(x, HASH_X) + Math.imul(y, HASH_Y) + Math.imul(z, HASH_Z)) >>> this.#shift;
  }

  #link(slot: number, bucket: number): void {
    this.remove(slot);
    const head = this.#heads[bucket];
    this.#next[slot] = head;
    this.#previous[slot] = NONE;
    if (head !== NONE) this.#previous[head] = slot;
    this.#heads[bucket] = slot;
    this.#buckets[slot] = bucket;
    this.#size++;
  }
}
