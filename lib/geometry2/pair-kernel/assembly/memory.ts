// The kernel has no garbage collector. Its arrays are plain blocks of memory, whose bounds are not checked.

export type Ints = StaticArray<i32>;

/** A block of `bytes` that starts with the contents of `block`, which may be 0 for none. */
export function resize(block: usize, bytes: usize): usize {
  return block === 0 ? heap.alloc(bytes) : heap.realloc(block, bytes);
}

export function noInts(): Ints {
  return changetype<Ints>(0);
}

/** With room to read or write one vector past the end. */
export function resizeInts(ints: Ints, length: i32): Ints {
  return changetype<Ints>(resize(changetype<usize>(ints), usize(length + 4) * 4));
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
