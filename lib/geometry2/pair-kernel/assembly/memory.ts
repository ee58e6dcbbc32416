// The kernel has no allocator. The few arrays that last from step to step lie end to end, and each step stacks its
// scratch arrays after them. No bounds are checked.

export type Ints = StaticArray<i32>;

/** The arrays that last, in their order in memory. The scratch starts where the last one ends. */
export enum Region {
  Convexes,
  Bodies,
  Parts,
  Pairs,
  Scratch,
}

const PAGE_BITS = 16;

const CACHE_LINE = 64;

/** Where each region starts, from the first. */
const OFFSETS = memory.data((Region.Scratch + 1) * 4);

/** Where the next scratch array will start. */
export let top: usize = 0;

export function startOf(region: Region): usize {
  return ((__heap_base + CACHE_LINE) & -CACHE_LINE) + load<usize>(OFFSETS + region * 4);
}

/** Makes memory reach an address, or traps. It grows by a little more, so that growing stays rare. */
export function growTo(end: u64): void {
  const missing = i32(end >> PAGE_BITS) + 1 - memory.size();
  if (missing <= 0) return;
  if (memory.grow(max(missing, memory.size() >> 5)) < 0) unreachable();
  // A function that makes a call is not inlined, and a copy in each caller would add a tenth to the kernel.
  growTo(end);
}

/** Gives a region whole cache lines for more than `bytes`, and moves the later ones. The scratch is of no more use. */
export function resize(region: Region, bytes: u64): void {
  const next = startOf(region + 1);
  const following = startOf(Region.Scratch) - next;
  const end = (u64(startOf(region)) + bytes + CACHE_LINE) & -CACHE_LINE;
  growTo(end + following);
  memory.copy(usize(end), next, following);
  for (let later = region + 1; later <= Region.Scratch; later++) {
    store<usize>(OFFSETS + later * 4, load<usize>(OFFSETS + later * 4) + usize(end) - next);
  }
}

export function clearScratch(): void {
  top = startOf(Region.Scratch);
}

/** A scratch array that is not cleared, with room to read or write one vector past its end. */
export function take(bytes: u64): usize {
  const start = top;
  const end = (u64(start) + bytes + 31) & ~15;
  growTo(end);
  top = usize(end);
  return start;
}

export function takeInts(length: i32): Ints {
  return changetype<Ints>(take(u64(length) * 4));
}

export function noInts(): Ints {
  return changetype<Ints>(0);
}

export function addressOf(ints: Ints, index: i32): usize {
  return changetype<usize>(ints) + usize(index) * 4;
}

export function clearInts(ints: Ints, length: i32): void {
  memory.fill(changetype<usize>(ints), 0, usize(length) * 4);
}

/** The middle step of a counting sort: replaces each count by the sum of those up to and including it. */
export function accumulate(counts: Ints, length: i32): void {
  const zeros = i32x4.splat(0);
  let total = zeros;
  for (let at = 0; at < length; at += 4) {
    let sums = v128.load(addressOf(counts, at));
    sums = i32x4.add(sums, v128.shuffle<i32>(zeros, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<i32>(zeros, sums, 2, 3, 4, 5));
    sums = i32x4.add(sums, total);
    v128.store(addressOf(counts, at), sums);
    total = v128.shuffle<i32>(sums, sums, 3, 3, 3, 3);
  }
}
