// The broad phase: a uniform grid, hashed into buckets and rebuilt by a counting sort in every step (Ericson,
// Real-Time Collision Detection, 7.1). A cell is as wide as the largest body, so a body meets only the cells round its own.
//
// Positions are rounded to steps of 1/256 of a cell, and only their low 16 bits are kept. Differences of those are
// right for all bodies that are near each other, anywhere in the world. Distant bodies that share a bucket and seem
// near are told apart later, in double precision.
import { ABSENT, bodyAt, largestRadius, poseAt } from './bodies';
import { accumulate, addressOf, clearInts, Ints, noInts, takeInts } from './memory';

export const CELL_BITS = 8;

/** Two of these, and the rounding of two positions, still fit a cell. */
const LARGEST_RADIUS_IN_STEPS = 126.0;

/** A position must be within this many steps of the origin, to be rounded by no more than 0.625 of one. */
const MAX_STEPS = f64(i64(1) << 50);

/** Adding 1.5 * 2^52 rounds a double to a whole number, and leaves that in its low bits. */
const TO_LOW_BITS = 6755399441055744.0;

export let stepsPerUnit: f64 = 1;
/** How many bodies the grid holds. */
export let bodyCount = 0;
/** A power of two. The cell at a column and a row has the bucket `row * rowStride + column`, modulo this. */
export let bucketCount = 0;
export let rowStride = 0;

/** Where each bucket's bodies start in the sorted arrays. Both go on past their ends with a copy of their beginnings. */
export let starts: Ints = noInts();
export let sortedSlots: Ints = noInts();
export let sortedPlaces: Ints = noInts();
/** In steps, rounded up by more than the rounding of a position. */
export let sortedRadii: Ints = noInts();
export let sortedBuckets: Ints = noInts();

/** Counts the bodies of each bucket, and tells whether all are near enough to the origin. */
function countBodies(slotCount: i32): bool {
  const scale = f64x2.splat(stepsPerUnit);
  const toLowBits = f64x2.splat(TO_LOW_BITS);
  const counts = starts;
  const stride = rowStride;
  const lastBucket = bucketCount - 1;
  let farthest = f64x2.splat(0);
  clearInts(counts, bucketCount);
  for (let slot = 0; slot < slotCount; slot++) {
    const body = bodyAt(slot);
    if (body.boundingRadius === ABSENT) continue;
    const steps = f64x2.mul(v128.load(changetype<usize>(poseAt(slot))), scale);
    farthest = f64x2.pmax(farthest, f64x2.abs(steps));
    const rounded = f64x2.add(steps, toLowBits);
    const x = i32x4.extract_lane(rounded, 0);
    const y = i32x4.extract_lane(rounded, 2);
    const bucket = ((y >> CELL_BITS) * stride + (x >> CELL_BITS)) & lastBucket;
    body.bucket = bucket;
    body.place = (x & 0xffff) | (y << 16);
    counts[bucket]++;
  }
  return i64x2.all_true(f64x2.lt(farthest, f64x2.splat(MAX_STEPS)));
}

/** Scatters the slots to their buckets, and repeats the first row after the last, so that a search need not wrap round. */
function sortSlots(slotCount: i32): void {
  const ends = starts;
  const repeated = ends[rowStride + 1];
  const slots = takeInts(bodyCount + repeated);
  for (let slot = slotCount - 1; slot >= 0; slot--) {
    const body = bodyAt(slot);
    if (body.boundingRadius !== ABSENT) slots[--ends[body.bucket]] = slot;
  }
  for (let bucket = 0; bucket < rowStride + 3; bucket++) starts[bucketCount + bucket] = bodyCount + starts[bucket];
  memory.copy(addressOf(slots, bodyCount), addressOf(slots, 0), usize(repeated) * 4);
  sortedSlots = slots;
}

/** The rest is gathered, since a processor overlaps stray reads better than stray writes. */
function gatherBodies(count: i32): void {
  sortedPlaces = takeInts(count);
  sortedRadii = takeInts(count);
  sortedBuckets = takeInts(count);
  const scale = f32(stepsPerUnit);
  for (let at = 0; at < count; at++) {
    const body = bodyAt(sortedSlots[at]);
    sortedPlaces[at] = body.place;
    sortedRadii[at] = i32(body.boundingRadius * scale) + 2;
    sortedBuckets[at] = body.bucket;
  }
}

/** Sorts the bodies into their buckets. It fails if one is too far from the origin for their size. */
export function buildGrid(slotCount: i32): bool {
  // Points have no size to go by, and single precision cannot scale the very smallest.
  stepsPerUnit = LARGEST_RADIUS_IN_STEPS / (largestRadius === 0 ? 1 : max(largestRadius, 1e-30));
  bucketCount = max(64, 2 << (31 - clz(slotCount | 1)));
  // An odd stride spreads a single column over all buckets.
  rowStride = i32(sqrt(f64(bucketCount))) | 1;
  starts = takeInts(bucketCount + rowStride + 3);
  if (!countBodies(slotCount)) return false;
  accumulate(starts, bucketCount);
  bodyCount = starts[bucketCount - 1];
  sortSlots(slotCount);
  gatherBodies(starts[bucketCount + rowStride + 2]);
  return true;
}
