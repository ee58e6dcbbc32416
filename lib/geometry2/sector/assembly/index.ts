// The sector kernel, in AssemblyScript: the point test of core/math/fan.ts, on eight points at a time. A rough test in
// 16-bit whole numbers settles all but the points next to the outline. Those get the very sums of fan.ts, so the answers
// are the same. ../rough-fan.ts explains the rough grid, and ../kernel.ts is the only caller.

/** Points a chunk. A chunk stays in the nearest cache between its copy and its test. */
export const CHUNK = 1024;

export const XS = memory.data(CHUNK * 8, 64);
export const YS = memory.data(CHUNK * 8, 64);
/** The numbers within the chunk of the points inside. At 16 bits, eight of them take one store. */
const INSIDE = memory.data(CHUNK * 2, 64);
/** The indices found. They take the rest of the memory, of which the build asks for enough for one batch. */
export const FOUND = (__heap_base + 63) & ~63;

/** For each set of eight lanes, the numbers of those lanes, in eight 16-bit places. */
const LANE_LISTS = memory.data(256 * 16, 64);
for (let lanes = 0; lanes < 256; lanes++) {
  let at = LANE_LISTS + usize(lanes) * 16;
  for (let lane = 0; lane < 8; lane++) {
    store<u16>(at, lane);
    if (lanes & (1 << lane)) at += 2;
  }
}

/** Each number is in all lanes. They are read from memory, since V8 would build a constant anew in every round of a loop. */
@unmanaged
class Fan {
  originX: v128;
  originY: v128;
  leastSquare: v128;
  mostSquare: v128;
  shiftX: v128;
  shiftY: v128;
  zero: v128;
  fromSide: v128;
  toSide: v128;
  wide: v128;
  roughLeast: v128;
  roughMost: v128;
  doubt: v128;
  eight: v128;
  hollow: bool;
}

/** The inward normal of one of the fan's three half-planes. */
@unmanaged
class Side {
  x: v128;
  y: v128;
}

const FAN = memory.data(offsetof<Fan>(), 16);
const SIDES = memory.data(3 * offsetof<Side>(), 16);

function sideAt(index: i32): Side {
  return changetype<Side>(SIDES + usize(index) * offsetof<Side>());
}

export function setSide(index: i32, x: f64, y: f64): void {
  sideAt(index).x = f64x2.splat(x);
  sideAt(index).y = f64x2.splat(y);
}

export function setFan(originX: f64, originY: f64, innerRadius: f64, radius: f64): void {
  const fan = changetype<Fan>(FAN);
  fan.originX = f64x2.splat(originX);
  fan.originY = f64x2.splat(originY);
  fan.leastSquare = f64x2.splat(innerRadius * innerRadius);
  fan.mostSquare = f64x2.splat(radius * radius);
  fan.hollow = innerRadius > 0;
  fan.eight = i16x8.splat(8);
}

export function setRoughGrid(shiftX: f64, shiftY: f64, zero: f64, doubt: i16): void {
  const fan = changetype<Fan>(FAN);
  fan.shiftX = f64x2.splat(shiftX);
  fan.shiftY = f64x2.splat(shiftY);
  fan.zero = i32x4.splat(i32(reinterpret<i64>(zero) >> 32));
  fan.doubt = i16x8.splat(doubt);
}

export function setRoughFan(fromSide: i32, toSide: i32, wide: i32, least: i32, most: i32): void {
  const fan = changetype<Fan>(FAN);
  fan.fromSide = i32x4.splat(fromSide);
  fan.toSide = i32x4.splat(toSide);
  fan.wide = i32x4.splat(wide);
  fan.roughLeast = i32x4.splat(least);
  fan.roughMost = i32x4.splat(most);
}

function onSide(side: Side, x: v128, y: v128): v128 {
  return f64x2.ge(f64x2.add(f64x2.mul(side.x, x), f64x2.mul(side.y, y)), f64x2.splat(0));
}

/** A bit for each of eight points that is in the fan. `at` is in bytes. */
function testExactly(at: usize): i32 {
  const fan = changetype<Fan>(FAN);
  let inside = 0;
  for (let lane = 0; lane < 8; lane += 2) {
    const x = f64x2.sub(v128.load(at + usize(lane) * 8, XS), fan.originX);
    const y = f64x2.sub(v128.load(at + usize(lane) * 8, YS), fan.originY);
    const square = f64x2.add(f64x2.mul(x, x), f64x2.mul(y, y));
    const inRing = v128.and(f64x2.ge(square, fan.leastSquare), f64x2.le(square, fan.mostSquare));
    const a = onSide(sideAt(0), x, y);
    const b = onSide(sideAt(1), x, y);
    const c = onSide(sideAt(2), x, y);
    const inAngle = v128.bitselect(v128.or(v128.or(a, b), c), v128.and(v128.and(a, b), c), fan.wide);
    inside |= i64x2.bitmask(v128.and(inRing, inAngle)) << lane;
  }
  return inside;
}

/** The upper halves of shifted doubles, less that of zero, are their places on the rough grid. */
function fourPlaces(at: usize, shift: v128, zero: v128): v128 {
  const first = f64x2.add(v128.load(at), shift);
  const second = f64x2.add(v128.load(at, 16), shift);
  return i32x4.sub(v128.shuffle<i32>(first, second, 1, 3, 5, 7), zero);
}

/** Narrowing saturates, so whatever is far away, infinite or NaN lands outside the radius. */
function eightPlaces(at: usize, shift: v128, zero: v128): v128 {
  return i16x8.narrow_i32x4_s(fourPlaces(at, shift, zero), fourPlaces(at + 32, shift, zero));
}

function beyondSides(points: v128, fromSide: v128, toSide: v128): v128 {
  return i32x4.max_s(i32x4.dot_i16x8_s(points, fromSide), i32x4.dot_i16x8_s(points, toSide));
}

/** Widens the numbers in INSIDE, up to `end`, into indices from `first` on, after the `found` indices so far. */
function appendIndices(end: usize, first: i32, found: i32): void {
  const firsts = i32x4.splat(first);
  for (let at = INSIDE, out = FOUND + usize(found) * 4; at < end; at += 16, out += 32) {
    v128.store(out, i32x4.add(firsts, v128.load_ext<u16>(at)));
    v128.store(out, i32x4.add(firsts, v128.load_ext<u16>(at, 8)), 16);
  }
}

/**
 * Tests `count` points of the chunk, a multiple of eight, of which the first has the index `first`. Appends those
 * inside to the `found` indices so far, and returns how many there are then.
 */
export function selectPoints(count: i32, first: i32, found: i32): i32 {
  const fan = changetype<Fan>(FAN);
  const shiftX = fan.shiftX;
  const shiftY = fan.shiftY;
  const zero = fan.zero;
  const fromSide = fan.fromSide;
  const toSide = fan.toSide;
  const most = fan.roughMost;
  const plain = !fan.hollow && !v128.any_true(fan.wide);
  let firsts = i16x8.splat(0);
  let out = INSIDE;
  for (let at: usize = 0; at < usize(count) * 8; at += 64) {
    const xs = eightPlaces(XS + at, shiftX, zero);
    const ys = eightPlaces(YS + at, shiftY, zero);
    // As x, y, x, y... for the first four points and for the last.
    const low = v128.shuffle<i16>(xs, ys, 0, 8, 1, 9, 2, 10, 3, 11);
    const high = v128.shuffle<i16>(xs, ys, 4, 12, 5, 13, 6, 14, 7, 15);
    const lowSquares = i32x4.dot_i16x8_s(low, low);
    const highSquares = i32x4.dot_i16x8_s(high, high);

    // How far beyond the nearest bound each point is.
    const sides = i16x8.narrow_i32x4_s(beyondSides(low, fromSide, toSide), beyondSides(high, fromSide, toSide));
    const outside = i16x8.narrow_i32x4_s(i32x4.sub(lowSquares, most), i32x4.sub(highSquares, most));
    let margins = i16x8.max_s(sides, outside);
    if (!plain) {
      // A wide fan is the opposite of the narrow one that it leaves.
      margins = i16x8.max_s(v128.xor(sides, fan.wide), outside);
      if (fan.hollow) {
        const least = fan.roughLeast;
        const inHole = i16x8.narrow_i32x4_s(i32x4.sub(least, lowSquares), i32x4.sub(least, highSquares));
        margins = i16x8.max_s(margins, inHole);
      }
    }

    // Eight bits for the points inside, and above them eight for those in doubt.
    let inside = i8x16.bitmask(i8x16.narrow_i16x8_s(margins, i16x8.sub(i16x8.abs(margins), fan.doubt)));
    if (inside > 255) inside = testExactly(at);

    // Eight numbers are written whatever the answers, those inside first, and kept by moving past them.
    v128.store(out, i16x8.add(firsts, v128.load(usize(inside) * 16, LANE_LISTS)));
    out += usize(popcnt(inside)) * 2;
    firsts = i16x8.add(firsts, fan.eight);
  }
  appendIndices(out, first, found);
  return found + i32((out - INSIDE) >> 1);
}
