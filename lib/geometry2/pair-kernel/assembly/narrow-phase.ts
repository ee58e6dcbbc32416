// The separating axis test of contact/sat.ts in single precision, on all eight faces of a core at once. It answers only
// when the answer is clear, and leaves close calls to the exact test.
//
// The bound. Let u = 2^-24, and L the two bounding radii plus the offset between the bodies. The offset and the turn
// are worked out in double precision, and rounded once. Moving a vertex into the other body's coordinates and taking a
// vertex of that body from it is then off by at most 8uL an axis, or 12uL in all. A product with a unit normal adds
// 5uL, so a gap across a face is off by at most 17uL. A distance has one such part across an edge and one of 25uL along
// it, and with its root is off by at most 34uL. The exact test itself is within 1e-14 L of the truth.
import { Convex } from './bodies';
import { crosses, dots, greatest, least } from './lanes';
import { cosines, sines, turnBy } from './trig';

export const APART = 0;
export const TOUCHING = 1;
export const TOO_CLOSE_TO_CALL = 2;

/** 64u: nearly twice the bound. */
const RELATIVE_ERROR: f32 = 1.0 / 262144;

/** Lengths below this have squares that single precision cannot hold. */
const UNDERFLOW: f32 = 1e-15;

export function errorFor(size: f32): f32 {
  return RELATIVE_ERROR * size + UNDERFLOW;
}

/** The widest gap across a face of `own` to the core of `other`, which is turned and then shifted. */
function faceGap(own: Convex, other: Convex, cos: f32, sin: f32, x: f32, y: f32): f32 {
  const cosLanes = f32x4.splat(cos);
  const sinLanes = f32x4.splat(sin);
  // Turning the normals back spares turning every vertex.
  const lowXs = dots(cosLanes, sinLanes, own.lowNormalXs, own.lowNormalYs);
  const lowYs = crosses(cosLanes, sinLanes, own.lowNormalXs, own.lowNormalYs);
  const highXs = dots(cosLanes, sinLanes, own.highNormalXs, own.highNormalYs);
  const highYs = crosses(cosLanes, sinLanes, own.highNormalXs, own.highNormalYs);
  let low = f32x4.splat(Infinity);
  let high = low;
  for (let vertex = 0; vertex < 8; vertex++) {
    low = f32x4.pmin(low, dots(lowXs, lowYs, other.xs(vertex), other.ys(vertex)));
    high = f32x4.pmin(high, dots(highXs, highYs, other.xs(vertex), other.ys(vertex)));
  }
  const xs = f32x4.splat(x);
  const ys = f32x4.splat(y);
  low = f32x4.add(low, dots(own.lowNormalXs, own.lowNormalYs, f32x4.sub(xs, own.lowXs), f32x4.sub(ys, own.lowYs)));
  high = f32x4.add(
    high,
    dots(own.highNormalXs, own.highNormalYs, f32x4.sub(xs, own.highXs), f32x4.sub(ys, own.highYs)),
  );
  return greatest(f32x4.pmax(low, high));
}

/** The squared distances to a point from four edges, given its offsets from their starts and their own extents. */
function squaresToEdges(x: v128, y: v128, edgeX: v128, edgeY: v128, normalX: v128, normalY: v128): v128 {
  const across = dots(normalX, normalY, x, y);
  const along = crosses(normalX, normalY, x, y);
  const length = crosses(normalX, normalY, edgeX, edgeY);
  const pastEnd = f32x4.sub(along, f32x4.pmin(f32x4.pmax(along, f32x4.splat(0)), length));
  return dots(across, pastEnd, across, pastEnd);
}

/** The least distance from an edge of `own` to a vertex of `other`, which is turned and then shifted. */
function vertexDistance(own: Convex, other: Convex, cos: f32, sin: f32, x: f32, y: f32): f32 {
  const lowEdgeXs = f32x4.sub(v128.shuffle<f32>(own.lowXs, own.highXs, 1, 2, 3, 4), own.lowXs);
  const lowEdgeYs = f32x4.sub(v128.shuffle<f32>(own.lowYs, own.highYs, 1, 2, 3, 4), own.lowYs);
  const highEdgeXs = f32x4.sub(v128.shuffle<f32>(own.highXs, own.lowXs, 1, 2, 3, 4), own.highXs);
  const highEdgeYs = f32x4.sub(v128.shuffle<f32>(own.highYs, own.lowYs, 1, 2, 3, 4), own.highYs);
  const cosLanes = f32x4.splat(cos);
  const sinLanes = f32x4.splat(-sin);
  let squares = f32x4.splat(Infinity);
  for (let vertex = 0; vertex < other.vertexCount; vertex++) {
    const xs = f32x4.add(dots(cosLanes, sinLanes, other.xs(vertex), other.ys(vertex)), f32x4.splat(x));
    const ys = f32x4.add(crosses(cosLanes, sinLanes, other.xs(vertex), other.ys(vertex)), f32x4.splat(y));
    const low = squaresToEdges(
      f32x4.sub(xs, own.lowXs),
      f32x4.sub(ys, own.lowYs),
      lowEdgeXs,
      lowEdgeYs,
      own.lowNormalXs,
      own.lowNormalYs,
    );
    const high = squaresToEdges(
      f32x4.sub(xs, own.highXs),
      f32x4.sub(ys, own.highYs),
      highEdgeXs,
      highEdgeYs,
      own.highNormalXs,
      own.highNormalYs,
    );
    squares = f32x4.pmin(squares, f32x4.pmin(low, high));
  }
  return sqrt(least(squares));
}

/** `x` and `y` lead from a to b. `margin` is any error that the caller's own sums add. */
export function verdictOn(a: Convex, angleA: f64, b: Convex, angleB: f64, x: f64, y: f64, margin: f32): i32 {
  if (a.vertexCount < b.vertexCount) return verdictOn(b, angleB, a, angleA, -x, -y, margin);
  // Two circles are decided by their bounding and inscribed circles, or not at all.
  if (a.vertexCount === 1) return TOO_CLOSE_TO_CALL;
  turnBy(angleA, angleB);
  const cosA = f64x2.extract_lane(cosines, 0);
  const sinA = f64x2.extract_lane(sines, 0);
  const cosB = f64x2.extract_lane(cosines, 1);
  const sinB = f64x2.extract_lane(sines, 1);
  const cos = f32(cosA * cosB + sinA * sinB);
  const sin = f32(cosA * sinB - sinA * cosB);
  const xInA = f32(cosA * x + sinA * y);
  const yInA = f32(cosA * y - sinA * x);
  const xInB = -f32(cosB * x + sinB * y);
  const yInB = -f32(cosB * y - sinB * x);
  const error = errorFor(a.boundingRadius + b.boundingRadius + f32(abs(x) + abs(y))) + margin;
  const radius = a.radius + b.radius;
  const bHasFaces = b.vertexCount > 1;

  let gap = faceGap(a, b, cos, sin, xInA, yInA);
  if (bHasFaces) gap = max(gap, faceGap(b, a, cos, -sin, xInB, yInB));
  if (radius === 0) return abs(gap) > error ? i32(gap < 0) : TOO_CLOSE_TO_CALL;
  if (gap < -error) return TOUCHING;

  // Faces understate the distance between vertices, which rounded shapes need.
  let distance = vertexDistance(a, b, cos, sin, xInA, yInA);
  if (bHasFaces) distance = min(distance, vertexDistance(b, a, cos, -sin, xInB, yInB));
  if (distance - radius < -error) return TOUCHING;
  return gap > error && distance - radius > error ? APART : TOO_CLOSE_TO_CALL;
}
