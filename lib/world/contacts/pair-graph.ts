import { resized, roomFor } from '../../core/typed-arrays.ts';

export const NO_END = -1;

/**
 * Pairs of slots, each with its verdict and its retest threshold. Pair p has the ends 2p and 2p + 1, and the ends of each
 * slot form a doubly linked list, so adding or dropping a pair takes constant time. Pairs are numbered without holes,
 * so dropping one renumbers the last.
 */
export class PairGraph {
  count = 0;
  /** By end. The other end of the pair is `end ^ 1`. */
  slots = new Int32Array(0);
  next = new Int32Array(0);
  /** By slot: its first end. */
  first = new Int32Array(0);
  /** By pair. */
  thresholds = new Float64Array(0);
  touching = new Uint8Array(0);
  #previous = new Int32Array(0);

  /** Makes room for the slots below `capacity`. */
  reserve(capacity: number): void {
    if (capacity > this.first.length) this.first = resized(this.first, capacity, NO_END);
  }

  /** Adds a pair that is apart, and must be tested at once. */
  add(a: number, b: number): void {
    if (this.count === this.thresholds.length) this.#grow();
    const pair = this.count++;
    this.thresholds[pair] = -Infinity;
    this.touching[pair] = 0;
    this.#place(2 * pair, a, NO_END, this.first[a]);
    this.#place(2 * pair + 1, b, NO_END, this.first[b]);
  }

  /** Drops the pair of an end, and returns what is now the number of the end that came after it. */
  drop(end: number): number {
    const following = this.next[end];
    const pair = end >> 1;
    this.#unlink(end);
    this.#unlink(end ^ 1);
    const last = --this.count;
    if (pair === last) return following;
    this.thresholds[pair] = this.thresholds[last];
    this.touching[pair] = this.touching[last];
    for (let side = 0; side < 2; side++) {
      const moved = 2 * last + side;
      this.#place(2 * pair + side, this.slots[moved], this.#previous[moved], this.next[moved]);
    }
    return following >> 1 === last ? 2 * pair + (following & 1) : following;
  }

  #place(end: number, slot: number, previous: number, next: number): void {
    this.slots[end] = slot;
    this.#join(slot, previous, end);
    this.#join(slot, end, next);
  }

  #unlink(end: number): void {
    this.#join(this.slots[end], this.#previous[end], this.next[end]);
  }

  #join(slot: number, previous: number, next: number): void {
    if (previous === NO_END) this.first[slot] = next;
    else this.next[previous] = next;
    if (next !== NO_END) this.#previous[next] = previous;
  }

  #grow(): void {
    const capacity = roomFor(this.count);
    this.slots = resized(this.slots, 2 * capacity);
    this.next = resized(this.next, 2 * capacity);
    this.#previous = resized(this.#previous, 2 * capacity);
    this.thresholds = resized(this.thresholds, capacity);
    this.touching = resized(this.touching, capacity);
  }
}
