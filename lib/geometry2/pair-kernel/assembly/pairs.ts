// The pairs that touch in this step and in the last. Both lists are sorted, so one merge finds what began and ended.
import { accumulate, clearInts, growTo, Ints, Region, resize, startOf, take, takeInts, top } from './memory';

/** Each pair is a key, with the lower slot in its upper half, so that keys sort by lower slot. */
type Keys = StaticArray<u64>;

@unmanaged
export class PairList {
  keys: Keys;
  count: i32;

  startAt(address: usize): void {
    store<usize>(changetype<usize>(this), address);
  }
}

/** During a step it is the last thing in memory, so it can grow where it is. */
export const touching = changetype<PairList>(memory.data(offsetof<PairList>()));
export const began = changetype<PairList>(memory.data(offsetof<PairList>()));
export const ended = changetype<PairList>(memory.data(offsetof<PairList>()));
/** How many keys the last step left in the region of pairs. One more may be written there during a comparison. */
let earlierCount = 0;

export function keyOf(a: i32, b: i32): u64 {
  return (u64(min(a, b)) << 32) | u64(max(a, b));
}

export function startPairs(): void {
  touching.startAt(top);
  touching.count = 0;
}

/** With one to spare, for a key that is written and not kept. */
export function makeRoomForPairs(more: i32): void {
  growTo(u64(top) + u64(touching.count + more + 1) * 8);
}

/** A stable counting sort by the slot that starts at bit `shift`. */
function sortBySlot(from: Keys, to: Keys, shift: u64, ends: Ints, slotCount: i32): void {
  const count = touching.count;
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

function compareWithEarlier(): void {
  const keys = touching.keys;
  const count = touching.count;
  const earlierKeys = changetype<Keys>(startOf(Region.Pairs));
  const begunKeys = began.keys;
  const endedKeys = ended.keys;
  // A last key that is greater than all others ends each list.
  keys[count] = earlierKeys[earlierCount] = u64.MAX_VALUE;
  let now = 0;
  let before = 0;
  let begins = 0;
  let ends = 0;
  while (now + before < count + earlierCount) {
    const key = keys[now];
    const earlierKey = earlierKeys[before];
    begunKeys[begins] = key;
    endedKeys[ends] = earlierKey;
    begins += i32(key < earlierKey);
    ends += i32(key > earlierKey);
    now += i32(key <= earlierKey);
    before += i32(key >= earlierKey);
  }
  began.count = begins;
  ended.count = ends;
}

export function finishPairs(slotCount: i32): void {
  const bytes = u64(touching.count) * 8;
  take(bytes);
  began.startAt(take(bytes));
  ended.startAt(take(u64(earlierCount) * 8));
  const ends = takeInts(slotCount);
  sortBySlot(touching.keys, began.keys, 0, ends, slotCount);
  sortBySlot(began.keys, touching.keys, 32, ends, slotCount);
  dropRepeats(touching);
  compareWithEarlier();
  // The copy may overwrite scratch, but only what lies before the lists of changes.
  resize(Region.Pairs, bytes);
  memory.copy(startOf(Region.Pairs), changetype<usize>(touching.keys), usize(bytes));
  earlierCount = touching.count;
}

export function touchingPairs(): PairList {
  touching.startAt(startOf(Region.Pairs));
  return touching;
}
