// A body that is too large or too complex for the grid is an obstacle. It comes as convex parts, each of which searches
// the cells that it covers, row by row. Pairs of two obstacles are not the kernel's to find.
import { bodyAt, Convex, convexAt, HALVES, largestRadius, poseAt } from './bodies';
import { spend } from './budget';
import { bodyCount, bucketCount, CELL_BITS, rowStride, sortedSlots, starts, stepsPerUnit } from './grid';
import { touchesExactly } from './host';
import { crosses, dots, greatest, least } from './lanes';
import { Region, resize, startOf } from './memory';
import { errorFor, gapBetween, TOO_CLOSE_TO_CALL } from './narrow-phase';
import { keyOf, makeRoomForPairs, touching } from './pairs';
import { cosines, sines, turnBy } from './trig';

/** Its vertices are about its own centre, so that single precision is spent on its size and not on the obstacle's. */
@unmanaged
class Part extends Convex {
  /** In the obstacle's coordinates. */
  centerX: f64;
  centerY: f64;
  obstacleRadius: f64;
  slot: i32;
  /** The next part of the same obstacle, or the next unused one. */
  next: i32;
}

const NONE = -1;

/** The centre of a part is off by the error of a sine times the obstacle's size, and by the rounding of its position. */
const SINE_ERROR = 2e-9;
const ROUNDING = 1e-15;

let capacity = 0;
export let partCount = 0;
let firstUnused = NONE;

export function partAt(index: i32): Part {
  return changetype<Part>(startOf(Region.Parts) + usize(index) * offsetof<Part>());
}

/** Puts a part before `next` in an obstacle's list, and returns its index. Its shape is yet to be described. */
export function addPart(slot: i32, next: i32, centerX: f64, centerY: f64, obstacleRadius: f64): i32 {
  if (firstUnused === NONE && partCount === capacity) {
    capacity = 2 * capacity + 16;
    resize(Region.Parts, u64(capacity) * offsetof<Part>());
  }
  const index = firstUnused === NONE ? partCount++ : firstUnused;
  const part = partAt(index);
  if (index === firstUnused) firstUnused = part.next;
  part.centerX = centerX;
  part.centerY = centerY;
  part.obstacleRadius = obstacleRadius;
  part.slot = slot;
  part.next = next;
  return index;
}

export function removeParts(first: i32): void {
  for (let index = first; index !== NONE; ) {
    const part = partAt(index);
    const next = part.next;
    part.slot = NONE;
    part.next = firstUnused;
    firstUnused = index;
    index = next;
  }
}

// The part that is being searched for, in the world.
let centerX: f64 = 0;
let centerY: f64 = 0;
let margin: f32 = 0;

/** Tests a part against the sorted bodies from `from` to `to`. */
function testRun(part: Part, from: i32, to: i32): void {
  makeRoomForPairs(to - from);
  const angle = poseAt(part.slot).angle;
  for (let at = from; at < to; at++) {
    const slot = sortedSlots[at];
    const body = bodyAt(slot);
    const pose = poseAt(slot);
    const x = pose.x - centerX;
    const y = pose.y - centerY;
    const distance = f32(sqrt(x * x + y * y));
    const outer = part.boundingRadius + body.boundingRadius;
    const error = errorFor(outer) + margin;
    if (distance > outer + error || !part.canTouch(body)) continue;
    const inside = distance < part.inscribedRadius + body.inscribedRadius - error;
    const gap: f32 = inside ? -1 : gapBetween(part, angle, convexAt(slot), pose.angle, x, y, margin);
    if (gap < 0 || (gap === TOO_CLOSE_TO_CALL && touchesExactly(part.slot, slot))) {
      touching.keys[touching.count++] = keyOf(part.slot, slot);
    }
  }
}

/** Tests a part against the bodies in some cells of a row, and returns their number. */
function testCells(part: Part, row: i64, firstColumn: i64, lastColumn: i64): i32 {
  const first = i32(row * rowStride + firstColumn) & (bucketCount - 1);
  const end = first + i32(lastColumn - firstColumn) + 1;
  const beforeWrap = starts[min(end, bucketCount)];
  const afterWrap = starts[max(end - bucketCount, 0)];
  testRun(part, starts[first], beforeWrap);
  if (afterWrap > 0) testRun(part, 0, afterWrap);
  return beforeWrap - starts[first] + afterWrap;
}

function cellOf(coordinate: f64): i64 {
  return i64(floor(coordinate * stepsPerUnit)) >> CELL_BITS;
}

/** How far the core of a part reaches from its centre, along a direction in its own coordinates. */
function extentAlong(part: Part, x: f32, y: f32): f32 {
  let most = f32x4.splat(-Infinity);
  for (let half = 0; half < HALVES; half++) {
    most = f32x4.pmax(most, dots(part.xs(half), part.ys(half), f32x4.splat(x), f32x4.splat(y)));
  }
  return greatest(most);
}

/** How far a turned part, with its faces moved out by `padding`, reaches to the right between two heights. */
function rightmost(part: Part, cos: f32, sin: f32, padding: f32, bottom: f32, top: f32): f32 {
  const cosLanes = f32x4.splat(cos);
  const sinLanes = f32x4.splat(-sin);
  let right = f32x4.splat(extentAlong(part, cos, -sin) + padding);
  for (let half = 0; half < HALVES; half++) {
    // Each face bounds the points with `normal . point <= limit`.
    const ownXs = part.normalXs(half);
    const ownYs = part.normalYs(half);
    const limits = f32x4.add(dots(ownXs, ownYs, part.xs(half), part.ys(half)), f32x4.splat(padding));
    const normalXs = dots(cosLanes, sinLanes, ownXs, ownYs);
    const normalYs = crosses(cosLanes, sinLanes, ownXs, ownYs);
    const rise = f32x4.pmin(f32x4.mul(normalYs, f32x4.splat(bottom)), f32x4.mul(normalYs, f32x4.splat(top)));
    const facesRight = f32x4.gt(normalXs, f32x4.splat(0));
    right = f32x4.pmin(right, v128.bitselect(f32x4.div(f32x4.sub(limits, rise), normalXs), right, facesRight));
  }
  return least(right);
}

/** Tests a part against the bodies near it, and returns the work done. */
function searchAround(part: Part, cos: f32, sin: f32): i32 {
  const cellSize = f64(1 << CELL_BITS) / stepsPerUnit;
  // A body that touches the part has its position within this distance of the core, even as the grid rounds it.
  const padding = part.radius + largestRadius + f32(cellSize / 64) + errorFor(part.boundingRadius) + margin;
  const reach = f64(part.boundingRadius + padding);
  const onGrid = (abs(centerX) + abs(centerY) + reach) * stepsPerUnit <= 1e15;
  let work = 0;
  if (onGrid && reach <= cellSize * f64(min(bodyCount, bucketCount) >> 3)) {
    const lastRow = cellOf(centerY + (extentAlong(part, sin, cos) + padding));
    for (let row = cellOf(centerY - (extentAlong(part, -sin, -cos) + padding)); work <= bodyCount; row++) {
      if (row > lastRow) return work;
      const bottom = f32(f64(row) * cellSize - centerY);
      const top = f32(f64(row + 1) * cellSize - centerY);
      // Half a turn shows the left side on the right.
      const from = -rightmost(part, -cos, -sin, padding, -top, -bottom);
      const to = rightmost(part, cos, sin, padding, bottom, top);
      work++;
      if (from <= to) work += testCells(part, row, cellOf(centerX + from), cellOf(centerX + to));
    }
  }
  // The part is off the grid, or covers the buckets over and over, so each body is tried once.
  testRun(part, 0, bodyCount);
  return work + bodyCount;
}

/** Lists the touching pairs of an obstacle and a body, unless the budget runs out. */
export function findObstaclePairs(): bool {
  for (let index = 0; index < partCount; index++) {
    const part = partAt(index);
    if (part.slot === NONE) continue;
    const pose = poseAt(part.slot);
    turnBy(pose.angle, 0);
    const cos = f64x2.extract_lane(cosines, 0);
    const sin = f64x2.extract_lane(sines, 0);
    centerX = pose.x + (cos * part.centerX - sin * part.centerY);
    centerY = pose.y + (sin * part.centerX + cos * part.centerY);
    margin = f32(SINE_ERROR * part.obstacleRadius + ROUNDING * (abs(pose.x) + abs(pose.y)));
    if (!spend(1 + searchAround(part, f32(cos), f32(sin)))) return false;
  }
  return true;
}
