/** A fixed number of bits, scanned 32 at a time. */
export class BitSet {
  readonly #words: Int32Array;

  constructor(size: number) {
    this.#words = new Int32Array((size >> 5) + 1);
  }

  has(index: number): boolean {
    return (this.#words[index >> 5] & (1 << index)) !== 0;
  }

  set(index: number, value: boolean): void {
    if (value) this.#words[index >> 5] |= 1 << index;
    else this.#words[index >> 5] &= ~(1 << index);
  }

  fill(): this {
    this.#words.fill(-1);
    return this;
  }

  /** The first set bit from `from` to `to`, or some index above `to`. */
  next(from: number, to: number): number {
    return this.#scan(from, to, 0);
  }

  /** The same for a clear bit. */
  nextClear(from: number, to: number): number {
    return this.#scan(from, to, -1);
  }

  /** The last set bit from `from` down to `to`, or some index below `to`. */
  previous(from: number, to: number): number {
    const words = this.#words;
    let at = from >> 5;
    let word = words[at] & (-1 >>> (31 - (from & 31)));
    while (word === 0) {
      if (--at < to >> 5) return to - 1;
      word = words[at];
    }
    return (at << 5) + 31 - Math.clz32(word);
  }

  #scan(from: number, to: number, invert: number): number {
    const words = this.#words;
    let at = from >> 5;
    let word = (words[at] ^ invert) & (-1 << from);
    while (word === 0) {
      if (++at > to >> 5) return to + 1;
      word = words[at] ^ invert;
    }
    return (at << 5) + 31 - Math.clz32(word & -word);
  }
}
