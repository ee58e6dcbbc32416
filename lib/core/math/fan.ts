import type { Sector, Vec } from '../types/geometry2.ts';
import { FULL_TURN, sinCos } from './trig.ts';
import { lengthOf, unit, ZERO } from './vec.ts';

/**
 * A sector prepared for tests: a ring, and three half-planes through its origin. Up to half a turn, it is where all
 * three hold; a wider one is where any does. Two are bounded by its edges. The third keeps rounding from opening a
 * narrow fan backward, or from cracking a wide one down the middle.
 */
export interface Fan {
  readonly origin: Vec;
  readonly radius: number;
  readonly innerRadius: number;
  /** The edges as unit vectors. */
  readonly from: Vec;
  readonly to: Vec;
  /** The inward normals. They are left unnormalised, so that a whole-numbered point on an edge gives exactly 0. */
  readonly sides: readonly [Vec, Vec, Vec];
  readonly wide: boolean;
  readonly full: boolean;
}

/** Edges whose cross product is within this fraction of its terms are in line: (0.1, 0.2) and (0.3, 0.6) make a ray. */
const IN_LINE = 4 * Number.EPSILON;

/** Directions shorter than this are scaled up, so that products of them do not underflow. */
const SHORT = 1e-30;

function usable(direction: Vec): Vec {
  const size = Math.max(Math.abs(direction.x), Math.abs(direction.y));
  return size < SHORT ? { x: direction.x / size, y: direction.y / size } : direction;
}

function edgesOf(sector: Sector): { from: Vec; to: Vec; wide: boolean } {
  if ('direction' in sector) {
    const { x, y } = usable(sector.direction);
    let { cos, sin } = sinCos(sector.angle / 2);
    // At an eighth of a turn, whole numbers keep the edges exact for any facing.
    if (Math.abs(cos) === sin) [cos, sin] = [Math.sign(cos), 1];
    const from = { x: cos * x + sin * y, y: cos * y - sin * x };
    return { from, to: { x: cos * x - sin * y, y: cos * y + sin * x }, wide: sector.angle > Math.PI };
  }
  const from = usable(sector.from);
  const to = usable(sector.to);
  const cross = from.x * to.y - from.y * to.x;
  if (Math.abs(cross) > IN_LINE * Math.abs(from.x * to.y)) return { from, to, wide: cross < 0 };
  return { from, to: from.x * to.x + from.y * to.y > 0 ? from : { x: -from.x, y: -from.y }, wide: false };
}

/** Prepares a sector that has been checked. */
export function fanOf(sector: Sector): Fan {
  const { from, to, wide } = edgesOf(sector);
  const full = 'angle' in sector && sector.angle === FULL_TURN;
  const first = { x: -from.y, y: from.x };
  const second = { x: to.y, y: -to.x };
  const edgesAreClose = from.x * to.x + from.y * to.y > 0;
  const third = !edgesAreClose ? first : wide ? { x: -from.x, y: -from.y } : from;
  return {
    origin: sector.origin,
    radius: sector.radius,
    innerRadius: sector.innerRadius ?? 0,
    from: unit(from),
    to: unit(to),
    sides: full ? [ZERO, ZERO, ZERO] : [first, second, third],
    wide,
    full,
  };
}

/** Whether an offset from the origin points between the edges. */
export function facesToward({ sides, wide }: Fan, x: number, y: number): boolean {
  const first = sides[0].x * x + sides[0].y * y >= 0;
  const second = sides[1].x * x + sides[1].y * y >= 0;
  const third = sides[2].x * x + sides[2].y * y >= 0;
  return wide ? first || second || third : first && second && third;
}

/** Whether an offset from the origin is in the fan. The batch tests do the same arithmetic, so they agree with it. */
export function holdsOffset(fan: Fan, x: number, y: number): boolean {
  const squared = x * x + y * y;
  return squared <= fan.radius * fan.radius && squared >= fan.innerRadius * fan.innerRadius && facesToward(fan, x, y);
}

/** The distance to the fan from an offset from its origin, but for rounding. */
export function distanceToFan(fan: Fan, x: number, y: number): number {
  const { from, to, innerRadius, radius } = fan;
  if (facesToward(fan, x, y)) {
    const distance = lengthOf(x, y);
    return distance > radius ? distance - radius : distance < innerRadius ? innerRadius - distance : 0;
  }
  const alongFrom = x * from.x + y * from.y;
  const alongTo = x * to.x + y * to.y;
  const acrossFrom = Math.abs(y * from.x - x * from.y);
  const acrossTo = Math.abs(y * to.x - x * to.y);
  const beyond = (along: number): number =>
    along > radius ? along - radius : along < innerRadius ? innerRadius - along : 0;
  return Math.min(lengthOf(beyond(alongFrom), acrossFrom), lengthOf(beyond(alongTo), acrossTo));
}
