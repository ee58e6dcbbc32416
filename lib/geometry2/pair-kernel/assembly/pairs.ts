// The pairs that touch in this step and in the last. Both lists are sorted, so one merge finds what began and ended.
import { accumulate, clearInts, Ints, noInts, resize, resizeInts } from './memory';

/** A growing list of pairs. Each is a key, with the lower slot in its upper half, so that keys sort by lower slot. */
@unmanaged
export class PairList {
  keys: StaticArray<u64>;
  count: i32;
  capacity: i32;

  reserve(capacity: i32): void {
    if (capacity <= this.capacity) return;
    this.capacity = capacity + (capacity >> 1);
    const keys = resize(load<usize>(changetype<usize>(this)), usize(this.capacity) * 8);
    store<usize>(changetype<usize>(this), keys);
  }
}

export let touching = changetype<PairList>(memory.data(offsetof<PairList>()));
let earlier = changetype<PairList>(memory.data(offsetof<PairList>()));
const spare = changetype<PairList>(memory.data(offsetof<PairList>()));
export const began = changetype<PairList>(memory.data(offsetof<PairList>()));
export const ended = changetype<PairList>(memory.data(offsetof<PairList>()));
let counts: Ints = noInts();

export function keyOf(a: i32, b: i32): u64 {
  return (u64(min(a, b)) << 32) | u64(max(a, b));
}

export function reservePairs(slots: i32): void {
  counts = resizeInts(counts, slots);
}

export function startPairs(): void {
  const emptied = earlier;
  earlier = touching;
  touching = emptied;
  touching.count = 0;
}

/** A stable counting sort by the slot that starts at bit `shift`. */
function sortBySlot(from: StaticArray<u64>, to: StaticArray<u64>, count: i32, shift: u64, slotCount: i32): void {
  const ends = counts;
  clearInts(ends, slotCount);
  for (let at = 0; at < count; at++) ends[i32(from[at] >> shift)]++;
  accumulate(ends, slotCount);
  for (let at = count - 1; at >= 0; at--) to[--ends[i32(from[at] >> shift)]] = from[at];
}

/** A body that touches several parts of an obstacle is listed once for each. */
function dropRepeats(list: PairList): void {
  const keys = list.keys;
  let kept = min(list.count, 1);
  for (let at = 1; at < list.count; at++) {
    keys[kept] = keys[at];
    kept += i32(keys[at] !== keys[kept - 1]);
  }
  list.count = kept;
}

export function finishPairs(slotCount: i32): void {
  spare.reserve(touching.count);
  sortBySlot(touching.keys, spare.keys, touching.count, 0, slotCount);
  sortBySlot(spare.keys, touching.keys, touching.count, 32, slotCount);
  dropRepeats(touching);

  // A last key that is greater than all others ends each list.
  touching.reserve(touching.count + 1);
  earlier.reserve(earlier.count + 1);
  touching.keys[touching.count] = earlier.keys[earlier.count] = u64.MAX_VALUE;
  began.reserve(touching.count + 1);
  ended.reserve(earlier.count + 1);
  let now = 0;
  let before = 0;
  let begins = 0;
  let ends = 0;
  while (now < touching.count || before < earlier.count) {
    const key = touching.keys[now];
    const earlierKey = earlier.keys[before];
    began.keys[begins] = key;
    ended.keys[ends] = earlierKey;
    begins += i32(key < earlierKey);
    ends += i32(key > earlierKey);
    now += i32(key <= earlierKey);
    before += i32(key >= earlierKey);
  }
  began.count = begins;
  ended.count = ends;
}
