// Sine and cosine from arithmetic alone: engines round Math.sin differently, and a replay must match bit for bit. As in
// fdlibm, the angle is reduced to an eighth of a turn and a polynomial is evaluated there.

const QUARTER_TURN = Math.PI / 2;
const EIGHTH_TURN = Math.PI / 4;
export const FULL_TURN = 2 * Math.PI;

export interface SinCos {
  cos: number;
  sin: number;
}

/** Taylor series to the 17th power, which is below rounding within an eighth of a turn. */
function sineNearZero(angle: number): number {
  const square = angle * angle;
  const tail = 1 / 6227020800 + square * (-1 / 1307674368000 + square * (1 / 355687428096000));
  const middle = -1 / 5040 + square * (1 / 362880 + square * (-1 / 39916800 + square * tail));
  return angle + angle * square * (-1 / 6 + square * (1 / 120 + square * middle));
}

function cosineNearZero(angle: number): number {
  const square = angle * angle;
  const tail = 1 / 479001600 + square * (-1 / 87178291200 + square * (1 / 20922789888000));
  const middle = -1 / 720 + square * (1 / 40320 + square * (-1 / 3628800 + square * tail));
  return 1 + square * (-1 / 2 + square * (1 / 24 + square * middle));
}

/** The cosine and sine of an angle: exactly 0 or ±1 at multiples of `Math.PI / 2`, and equal in size half-way between. */
export function sinCos(angle: number, out: SinCos = { cos: 1, sin: 0 }): SinCos {
  const quarters = Math.floor(angle / QUARTER_TURN + 0.5);
  const rest = angle - quarters * QUARTER_TURN;
  const side = rest < 0 ? -1 : 1;
  const halfWay = angle === (2 * quarters + side) * EIGHTH_TURN;
  const cos = halfWay ? Math.SQRT1_2 : cosineNearZero(rest);
  const sin = halfWay ? side * Math.SQRT1_2 : sineNearZero(rest);
  const odd = (quarters & 1) !== 0;
  const sign = 1 - (quarters & 2);
  out.cos = sign * (odd ? -sin : cos) + 0;
  out.sin = sign * (odd ? cos : sin) + 0;
  return out;
}

/** The turn from one angle to another, the short way round. */
export function angleBetween(from: number, to: number): number {
  const turn = to - from;
  return Math.abs(turn) <= Math.PI ? turn : turn - FULL_TURN * Math.round(turn / FULL_TURN);
}
