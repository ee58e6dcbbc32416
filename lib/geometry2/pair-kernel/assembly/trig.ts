// Sines and cosines of two angles at once. The angles are reduced by the very sums of core/math/trig.ts, so the two
// agree however large an angle is. The series stop sooner, and are within 1e-9 of its.

const QUARTER_TURN = Math.PI / 2;
const EIGHTH_TURN = Math.PI / 4;

/** The results of `turnBy`, a lane for each angle. */
export let cosines = f64x2.splat(0);
export let sines = f64x2.splat(0);

/** One step of Horner's rule. */
function term(coefficient: f64, square: v128, rest: v128): v128 {
  return f64x2.add(f64x2.splat(coefficient), f64x2.mul(square, rest));
}

export function turnBy(first: f64, second: f64): void {
  const angles = f64x2(first, second);
  const quarterTurns = f64x2.splat(QUARTER_TURN);
  const quarters = f64x2.floor(f64x2.add(f64x2.div(angles, quarterTurns), f64x2.splat(0.5)));
  const reduced = f64x2.sub(angles, f64x2.mul(quarters, quarterTurns));
  // An odd multiple of an eighth of a turn counts as exactly that, though a large one is rounded far from it.
  const side = v128.bitselect(f64x2.splat(-1), f64x2.splat(1), f64x2.lt(reduced, f64x2.splat(0)));
  const halfWay = f64x2.mul(f64x2.add(f64x2.add(quarters, quarters), side), f64x2.splat(EIGHTH_TURN));
  const rest = v128.bitselect(f64x2.mul(side, f64x2.splat(EIGHTH_TURN)), reduced, f64x2.eq(angles, halfWay));
  const square = f64x2.mul(rest, rest);

  let sin = term(-1.0 / 5040, square, term(1.0 / 362880, square, f64x2.splat(-1.0 / 39916800)));
  sin = f64x2.mul(rest, term(1, square, term(-1.0 / 6, square, term(1.0 / 120, square, sin))));
  let cos = term(1.0 / 40320, square, term(-1.0 / 3628800, square, f64x2.splat(1.0 / 479001600)));
  cos = term(1, square, term(-0.5, square, term(1.0 / 24, square, term(-1.0 / 720, square, cos))));

  // Adding 1.5 * 2^52 leaves a whole number in the low bits. Bit 0 swaps sine and cosine, and bit 1 negates both.
  const bits = f64x2.add(quarters, f64x2.splat(6755399441055744));
  const odd = i64x2.shr_s(i64x2.shl(bits, 63), 63);
  const sign = i64x2.shl(i64x2.shr_u(bits, 1), 63);
  cosines = v128.xor(v128.bitselect(f64x2.neg(sin), cos, odd), sign);
  sines = v128.xor(v128.bitselect(cos, sin, odd), sign);
}
