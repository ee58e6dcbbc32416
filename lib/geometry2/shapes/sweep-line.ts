/** What a line that sweeps from left to right crosses, from the bottom up. */
export class SweepLine<T> {
  length = 0;
  readonly #all: T[] = [];
  /** Numbers in a typed array are shifted many times faster than objects are. */
  readonly #order: Int32Array;

  constructor(most: number) {
    this.#order = new Int32Array(most);
  }

  at(rank: number): T {
    return this.#all[this.#order[rank]];
  }

  /** How many items pass a test, which only some at the bottom do. */
  count(isUnder: (item: T) => boolean): number {
    let low = 0;
    for (let high = this.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (isUnder(this.at(middle))) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Puts items in place of those from rank `from` to before `to`. */
  replace(from: number, to: number, items: readonly T[]): void {
    const end = from + items.length;
    if (end !== to) this.#order.copyWithin(end, to, this.length);
    this.length += end - to;
    for (let rank = from; rank < end; rank++) this.#order[rank] = this.#all.push(items[rank - from]) - 1;
  }
}
