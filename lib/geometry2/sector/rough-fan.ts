// A fan on a rough grid about its origin, where its radius is 8,192 to 16,384 steps and so offsets fit 16 bits.
// A double between 2^20 and 2^21 steps has the whole steps in its upper half, so one addition finds a point's place.
import type { Fan } from '../../core/math/fan.ts';

export interface RoughFan {
  /** Added to a coordinate, these give `zero` plus its offset from the origin, plus half a step for rounding. */
  readonly shiftX: number;
  readonly shiftY: number;
  readonly zero: number;
  /** Normals of length SPAN, as two 16-bit numbers: outward, or inward for a wide fan. */
  readonly fromSide: number;
  readonly toSide: number;
  /** -1 for a wide fan, else 0. */
  readonly wide: number;
  /** The squared radii, in steps. */
  readonly least: number;
  readonly most: number;
}

const SPAN = 16_384;

/**
 * A rough margin under this settles nothing. A place and a normal are each off by half a step an axis, so a product of
 * two, neither longer than SPAN, is off by no more than SPAN times the root of 2: 23,171.
 */
export const DOUBT = 24_000;

/** The origin must be within this many radii of (0, 0), for a shift to be exact to a thousandth of a step. */
const MAX_RADII = 1 << 26;
const MIN_RADIUS = 1e-30;

/** Undefined for a fan too small for the grid. */
export function roughFanOf({ origin, radius, innerRadius, from, to, wide }: Fan): RoughFan | undefined {
  if (radius < MIN_RADIUS || Math.max(Math.abs(origin.x), Math.abs(origin.y)) > MAX_RADII * radius) return undefined;
  let step = 1;
  while (radius > SPAN * step) step *= 2;
  while (radius <= (SPAN / 2) * step) step /= 2;
  const zero = 0x18_0000 * step;
  const length = wide ? SPAN : -SPAN;
  const side = (x: number, y: number): number => (Math.round(length * x) & 0xffff) | (Math.round(length * y) << 16);
  return {
    shiftX: zero + step / 2 - origin.x,
    shiftY: zero + step / 2 - origin.y,
    zero,
    fromSide: side(-from.y, from.x),
    toSide: side(to.y, -to.x),
    wide: wide ? -1 : 0,
    least: Math.round((innerRadius / step) * (innerRadius / step)),
    most: Math.round((radius / step) * (radius / step)),
  };
}
