// Dial's bucket queue (CACM 12, 1969), with real keys as in Dinitz (1978): a ring of buckets, none wider than the
// cheapest step, so that the cells of one bucket cannot improve each other and need no order. Keys beyond the ring
// wait in a heap, which keeps very uneven costs as fast as an ordinary Dijkstra.
import FlatQueue from 'flatqueue';

export const RING_SIZE = 64;

/** Past this many bucket widths, counting on by one is no longer exact, and everything goes through the heap. */
const MAX_LEVEL = 1e15;

/** Buckets per unit of distance: a power of two, so that scaling by it is exact. */
export function bucketScale(minCost: number): number {
  let scale = 1;
  while (minCost * scale < 1) scale *= 2;
  while (minCost * scale >= 2) scale /= 2;
  return scale;
}

/** The cells that a search has reached but not settled, handed out a bucket at a time. */
export class BucketQueue {
  /** After `advance`: the first `count` cells here are the nearest, and their distances are final. */
  cells = new Int32Array(0);
  count = 0;
  readonly #distances: Float64Array;
  readonly #buckets = new Array<Int32Array<ArrayBuffer>>(RING_SIZE).fill(this.cells);
  readonly #counts = new Int32Array(RING_SIZE);
  readonly #overflow = new FlatQueue<number>();
  #inRing = 0;
  #slot = 0;
  readonly #scale: number;
  /** The present bucket, counted from distance 0. */
  #level = -1;
  /** How many buckets of the ring are in use. */
  #bucketsInUse = RING_SIZE;

  /** No step may cost less than `minCost`. */
  constructor(distances: Float64Array, minCost: number) {
    this.#scale = bucketScale(minCost);
    this.#distances = distances;
  }

  /** Queues the first `count` of some cells, whose distances have just been lowered. */
  add(cells: Int32Array, count = cells.length): void {
    const distances = this.#distances;
    const scale = this.#scale;
    const level = this.#level;
    const bucketsInUse = this.#bucketsInUse;
    const slot = this.#slot;
    for (let at = 0; at < count; at++) {
      const cell = cells[at];
      const scaled = distances[cell] * scale;
      if (scaled - level < bucketsInUse) this.#put(cell, (slot + ((scaled - level) | 0)) & (RING_SIZE - 1));
      else this.#overflow.push(cell, scaled);
    }
  }

  /** Moves on to the next bucket that holds anything. If there is none, the queue is ready for a new search. */
  advance(): boolean {
    const overflow = this.#overflow;
    const counts = this.#counts;
    do {
      if (this.#inRing > 0) this.#level++;
      else if (overflow.length > 0) this.#level = Math.floor(overflow.values[0]);
      else {
        this.#level = -1;
        this.#bucketsInUse = RING_SIZE;
        return false;
      }
      this.#slot = (this.#slot + 1) & (RING_SIZE - 1);
      while (overflow.length > 0 && overflow.values[0] - this.#level < 1)
        this.#put(overflow.pop() as number, this.#slot);
    } while (counts[this.#slot] === 0 || !this.#takeBucket());
    this.#bucketsInUse = this.#level < MAX_LEVEL ? RING_SIZE : 0;
    return true;
  }

  /** Keeps the cells that were not improved again, into an earlier bucket, and tells whether there are any. */
  #takeBucket(): boolean {
    const distances = this.#distances;
    const slot = this.#slot;
    const cells = this.#buckets[slot];
    const queued = this.#counts[slot];
    const floor = this.#level / this.#scale;
    let count = 0;
    for (let at = 0; at < queued; at++) if (distances[cells[at]] >= floor) cells[count++] = cells[at];
    this.#counts[slot] = 0;
    this.#inRing -= queued;
    this.cells = cells;
    this.count = count;
    return count > 0;
  }

  #put(cell: number, slot: number): void {
    const count = this.#counts[slot]++;
    if (count === this.#buckets[slot].length) this.#grow(slot);
    this.#buckets[slot][count] = cell;
    this.#inRing++;
  }

  #grow(slot: number): void {
    const cells = this.#buckets[slot];
    this.#buckets[slot] = new Int32Array(Math.max(16, 4 * cells.length));
    this.#buckets[slot].set(cells);
  }
}
