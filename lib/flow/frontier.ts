// Dial's queue: a ring of buckets, none wider than the cheapest step, so that the cells of one bucket cannot improve
// each other and need no order. What lies beyond the ring waits in a heap, which keeps very uneven costs as fast as
// an ordinary Dijkstra.
import FlatQueue from 'flatqueue';

const RING_SIZE = 64;

/** Past this many bucket widths, counting on by one is no longer exact, and everything goes through the heap. */
const MAX_LEVEL = 1e15;

export class Frontier {
  /** After `advance`: the first `count` of these cells are nearest, unless they were improved since they were added. */
  cells: number[] = [];
  count = 0;
  /** The least distance that belongs in the present bucket. */
  floor = 0;
  private readonly buckets = Array.from({ length: RING_SIZE }, (): number[] => []);
  private readonly counts = new Int32Array(RING_SIZE);
  private readonly beyond = new FlatQueue<number>();
  private inRing = 0;
  private slot = 0;
  /** Buckets per unit of distance: a power of two, so that scaling by it is exact. */
  private scale = 1;
  /** The present bucket, counted from distance 0. */
  private level = 0;
  private reach = 0;

  /** Readies an empty frontier for a search in which no step costs less than `cheapest`. */
  restart(cheapest: number): void {
    this.scale = 1;
    while (cheapest * this.scale < 1) this.scale *= 2;
    while (cheapest * this.scale >= 2) this.scale /= 2;
    this.level = -1;
    this.reach = RING_SIZE;
  }

  add(cell: number, distance: number): void {
    const ahead = distance * this.scale - this.level;
    if (ahead < this.reach) this.put(cell, (this.slot + (ahead | 0)) & (RING_SIZE - 1));
    else this.beyond.push(cell, distance * this.scale);
  }

  /** Moves on to the next bucket that holds anything, if there is one. */
  advance(): boolean {
    const { beyond, counts } = this;
    do {
      if (this.inRing > 0) this.level++;
      else if (beyond.length > 0) this.level = Math.floor(beyond.values[0]);
      else return false;
      this.slot = (this.slot + 1) & (RING_SIZE - 1);
      while (beyond.length > 0 && beyond.values[0] - this.level < 1) this.put(beyond.pop() as number, this.slot);
    } while (counts[this.slot] === 0);
    this.reach = this.level < MAX_LEVEL ? RING_SIZE : 0;
    this.floor = this.level / this.scale;
    this.cells = this.buckets[this.slot];
    this.count = counts[this.slot];
    this.inRing -= this.count;
    counts[this.slot] = 0;
    return true;
  }

  private put(cell: number, slot: number): void {
    this.buckets[slot][this.counts[slot]++] = cell;
    this.inRing++;
  }
}
