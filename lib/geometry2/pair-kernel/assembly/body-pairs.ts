// The pairs among the bodies in the grid. Which candidates survive a test cannot be predicted, so each pass writes every
// candidate and keeps some by moving past them. Without that branch the processor also fetches many bodies at once.
import { bodyAt, convexAt, poseAt, prefetch } from './bodies';
import { spend } from './budget';
import { bodyCount, rowStride, sortedBuckets, sortedPlaces, sortedRadii, sortedSlots, starts } from './grid';
import { touchesExactly } from './host';
import { addressOf, Ints, noInts, takeInts } from './memory';
import { errorFor, gapBetween, TOO_CLOSE_TO_CALL } from './narrow-phase';
import { keyOf, makeRoomForPairs, touching } from './pairs';

/** Candidates are tested once there are this many, while they are still in the nearest cache. */
const BATCH = 1024;

/** The two slots of each candidate. */
let firsts: Ints = noInts();
let seconds: Ints = noInts();

/** For each set of four lanes, the swizzle that brings those lanes to the front. */
const PACKINGS = memory.data(16 * 16, 16);
for (let lanes = 0; lanes < 16; lanes++) {
  let at = PACKINGS + usize(lanes) * 16;
  for (let lane = 0; lane < 4; lane++) {
    store<i32>(at, 0x03020100 + lane * 0x04040404);
    if (lanes & (1 << lane)) at += 4;
  }
}

export function takeCandidates(): void {
  firsts = takeInts(BATCH + bodyCount);
  seconds = takeInts(BATCH + bodyCount);
}

/** Adds to `count` candidates the sorted bodies from `from` to `to` whose bounding circles meet that of `own`. */
function collect(own: i32, from: i32, to: i32, count: i32): i32 {
  const place = v128.load32_splat(addressOf(sortedPlaces, own));
  const radius = v128.load32_splat(addressOf(sortedRadii, own));
  const slot = v128.load32_splat(addressOf(sortedSlots, own));
  do {
    const offsets = i16x8.sub(v128.load(addressOf(sortedPlaces, from)), place);
    const radii = i32x4.add(v128.load(addressOf(sortedRadii, from)), radius);
    const near = i32x4.le_s(i32x4.dot_i16x8_s(offsets, offsets), i32x4.dot_i16x8_s(radii, radii));
    const lanes = i32x4.bitmask(near) & ((1 << min(to - from, 4)) - 1);
    const packing = v128.load(PACKINGS + usize(lanes) * 16);
    v128.store(addressOf(firsts, count), slot);
    v128.store(addressOf(seconds, count), i8x16.swizzle(v128.load(addressOf(sortedSlots, from)), packing));
    count += popcnt(lanes);
    from += 4;
  } while (from < to);
  return count;
}

/** Settles the candidates that their layers and circles decide, and returns how many are left. */
function testCircles(count: i32): i32 {
  const keys = touching.keys;
  let found = touching.count;
  let left = 0;
  for (let at = 0; at < count; at++) {
    const first = firsts[at];
    const second = seconds[at];
    const a = bodyAt(first);
    const b = bodyAt(second);
    const x = f32(poseAt(second).x - poseAt(first).x);
    const y = f32(poseAt(second).y - poseAt(first).y);
    const distance = sqrt(x * x + y * y);
    const outer = a.boundingRadius + b.boundingRadius;
    const error = errorFor(outer);
    const mayTouch = i32(a.canTouch(b)) & i32(distance <= outer + error);
    const mustTouch = i32(distance < a.inscribedRadius + b.inscribedRadius - error);
    keys[found] = keyOf(first, second);
    found += mayTouch & mustTouch;
    firsts[left] = first;
    seconds[left] = second;
    left += mayTouch & ~mustTouch;
  }
  touching.count = found;
  return left;
}

function testShapes(count: i32): void {
  for (let at = 0; at < count; at++) {
    prefetch(convexAt(firsts[at]));
    prefetch(convexAt(seconds[at]));
  }
  for (let at = 0; at < count; at++) {
    const first = firsts[at];
    const second = seconds[at];
    const a = poseAt(first);
    const b = poseAt(second);
    const gap = gapBetween(convexAt(first), a.angle, convexAt(second), b.angle, b.x - a.x, b.y - a.y, 0);
    const touches = gap === TOO_CLOSE_TO_CALL ? touchesExactly(first, second) : gap < 0;
    touching.keys[touching.count] = keyOf(first, second);
    touching.count += i32(touches);
  }
}

/** Lists the touching pairs of bodies, unless the budget runs out. */
export function findBodyPairs(): bool {
  const total = bodyCount;
  const stride = rowStride;
  for (let own = 0; own < total; ) {
    let count = 0;
    let compared = 0;
    for (; own < total && count < BATCH && compared < 64 * BATCH; own++) {
      // Each pair is met once: from its body in the lower row, or else the earlier one in a row.
      const bucket = sortedBuckets[own];
      const besideEnd = starts[bucket + 2];
      const aboveStart = starts[bucket + stride - 1];
      const aboveEnd = starts[bucket + stride + 2];
      count = inline.always(collect(own, own + 1, besideEnd, count));
      count = inline.always(collect(own, aboveStart, aboveEnd, count));
      compared += besideEnd - own + aboveEnd - aboveStart;
    }
    makeRoomForPairs(count);
    testShapes(testCircles(count));
    if (!spend(count + (compared >> 5))) return false;
  }
  return true;
}
