// Growable typed arrays.

type Column = Float64Array | Float32Array | Int32Array | Uint8Array;

/** A copy of another length, cut or filled up. */
export function resized<T extends Column>(column: T, length: number, filler = 0): T {
  const copy = new (column.constructor as new (length: number) => T)(length);
  copy.set(length < column.length ? column.subarray(0, length) : column);
  if (filler !== 0) copy.fill(filler, column.length);
  return copy;
}

/** The capacity to grow to, so that `count` items fit and growing stays rare. */
export function roomFor(count: number): number {
  return Math.max(8, count + (count >> 2) + 1);
}

/** Whether storage that is about to be reused is far larger than its last use needed. */
export function isOversized(capacity: number, used: number): boolean {
  return capacity > 4 * used + 256;
}

/** Whether a table of slots is large enough, and empty enough, to be worth compacting. */
export function isSparse(slotCount: number, needed: number): boolean {
  return slotCount >= 1024 && 4 * needed <= slotCount;
}

/** `set` on a subarray allocates, and poses and boxes are only a few numbers long. */
export function copyNumbers(from: Float64Array, fromAt: number, to: Float64Array, toAt: number, count: number): void {
  for (let index = 0; index < count; index++) to[toAt + index] = from[fromAt + index];
}

/** `copyNumbers` for three or more, without the loop for a pose in 2D. */
export function copyPose(from: Float64Array, fromAt: number, to: Float64Array, toAt: number, size: number): void {
  to[toAt] = from[fromAt];
  to[toAt + 1] = from[fromAt + 1];
  to[toAt + 2] = from[fromAt + 2];
  for (let index = 3; index < size; index++) to[toAt + index] = from[fromAt + index];
}

export function sameNumbers(a: Float64Array, aAt: number, b: Float64Array, bAt: number, count: number): boolean {
  for (let index = 0; index < count; index++) if (a[aAt + index] !== b[bAt + index]) return false;
  return true;
}

/** A set of slots that costs what it holds to walk and to empty. */
export class SlotSet {
  /** The members come first, in the order of adding. */
  slots = new Int32Array(0);
  count = 0;
  #held = new Uint8Array(0);

  /** Makes room for the slots below `capacity`. */
  reserve(capacity: number): void {
    if (capacity <= this.slots.length) return;
    this.slots = resized(this.slots, capacity);
    this.#held = resized(this.#held, capacity);
  }

  has(slot: number): boolean {
    return this.#held[slot] === 1;
  }

  add(slot: number): void {
    if (this.#held[slot] === 1) return;
    this.#held[slot] = 1;
    this.slots[this.count++] = slot;
  }

  clear(): void {
    for (let index = 0; index < this.count; index++) this.#held[this.slots[index]] = 0;
    this.count = 0;
  }
}
