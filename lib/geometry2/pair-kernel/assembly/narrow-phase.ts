// The separating axis test of contact/sat.ts in single precision, on all eight faces of a core at once. It answers only
// when the answer is clear, and leaves close calls to the exact test.
//
// The bound. Let u = 2^-24, and L the two bounding radii plus the offset between the bodies. The offset and the turn
// are worked out in double precision, and rounded once. Moving a vertex into the other body's coordinates and taking a
// vertex of that body from it is then off by at most 8uL an axis, or 12uL in all. A product with a unit normal adds
// 5uL, so a gap across a face is off by at most 17uL. A distance has one such part across an edge and one of 25uL along
// it, and with its root is off by at most 34uL. The exact test itself is within 1e-14 L of the truth.
import { Convex, HALVES } from './bodies';
import { crosses, dots, greatest, least } from './lanes';
import { cosines, sines, turnBy } from './trig';

export const TOO_CLOSE_TO_CALL: f32 = 0;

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
  let widest = f32x4.splat(-Infinity);
  for (let half = 0; half < HALVES; half++) {
    const normalXs = own.normalXs(half);
    const normalYs = own.normalYs(half);
    // Turning the normals back spares turning every vertex.
    const turnedXs = dots(cosLanes, sinLanes, normalXs, normalYs);
    const turnedYs = crosses(cosLanes, sinLanes, normalXs, normalYs);
    let nearest = f32x4.splat(Infinity);
    for (let vertex = 0; vertex < 8; vertex++) {
      nearest = f32x4.pmin(nearest, dots(turnedXs, turnedYs, other.x(vertex), other.y(vertex)));
    }
    const shiftXs = f32x4.sub(f32x4.splat(x), own.xs(half));
    const shiftYs = f32x4.sub(f32x4.splat(y), own.ys(half));
    widest = f32x4.pmax(widest, f32x4.add(nearest, dots(normalXs, normalYs, shiftXs, shiftYs)));
  }
  return greatest(widest);
}

/** From each of four vertices to the next, along one axis. */
function edgesOf(half: v128, otherHalf: v128): v128 {
  return f32x4.sub(v128.shuffle<f32>(half, otherHalf, 1, 2, 3, 4), half);
}

/** The least distance from an edge of `own` to a vertex of `other`, which is turned and then shifted. */
function vertexDistance(own: Convex, other: Convex, cos: f32, sin: f32, x: f32, y: f32): f32 {
  const cosLanes = f32x4.splat(cos);
  const sinLanes = f32x4.splat(-sin);
  let squares = f32x4.splat(Infinity);
  for (let vertex = 0; vertex < other.vertexCount; vertex++) {
    const xs = f32x4.add(dots(cosLanes, sinLanes, other.x(vertex), other.y(vertex)), f32x4.splat(x));
    const ys = f32x4.add(crosses(cosLanes, sinLanes, other.x(vertex), other.y(vertex)), f32x4.splat(y));
    for (let half = 0; half < HALVES; half++) {
      const normalXs = own.normalXs(half);
      const normalYs = own.normalYs(half);
      const offsetXs = f32x4.sub(xs, own.xs(half));
      const offsetYs = f32x4.sub(ys, own.ys(half));
      const edgeXs = edgesOf(own.xs(half), own.xs(1 - half));
      const edgeYs = edgesOf(own.ys(half), own.ys(1 - half));
      const across = dots(normalXs, normalYs, offsetXs, offsetYs);
      const along = crosses(normalXs, normalYs, offsetXs, offsetYs);
      const lengths = crosses(normalXs, normalYs, edgeXs, edgeYs);
      const pastEnd = f32x4.sub(along, f32x4.pmin(f32x4.pmax(along, f32x4.splat(0)), lengths));
      squares = f32x4.pmin(squares, dots(across, pastEnd, across, pastEnd));
    }
  }
  return sqrt(least(squares));
}

/**
 * Positive if two shapes are apart and negative if they touch, and in size a lower bound on their distance or depth.
 * `x` and `y` lead from a to b. `margin` is any error that the caller's own sums add.
 */
export function gapBetween(a: Convex, angleA: f64, b: Convex, angleB: f64, x: f64, y: f64, margin: f32): f32 {
  if (a.vertexCount < b.vertexCount) return gapBetween(b, angleB, a, angleA, -x, -y, margin);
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
  if (radius === 0) return abs(gap) > error ? gap - copysign(error, gap) : TOO_CLOSE_TO_CALL;
  if (gap < -error) return gap + error - radius;

  // Faces understate the distance between vertices, which rounded shapes need.
  let distance = vertexDistance(a, b, cos, sin, xInA, yInA);
  if (bHasFaces) distance = min(distance, vertexDistance(b, a, cos, -sin, xInB, yInB));
  const beyond = distance - radius;
  if (beyond < -error) return beyond + error;
  return gap > error && beyond > error ? beyond - error : TOO_CLOSE_TO_CALL;
}
