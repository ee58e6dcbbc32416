import type { Sector } from '../geometry/types.ts';
import { refuse } from '../input/check.ts';
import { fanOf } from './fan.ts';
import { type SelectPoints, startKernel } from './kernel.ts';
import { readSector } from './read-sector.ts';

/** Scattered points defeat branch prediction, so each index is written whatever the answer, and kept by moving past it. */
const selectInJavaScript: SelectPoints = ({ origin, radius, innerRadius, sides, wide }, xs, ys, found) => {
  const { x: originX, y: originY } = origin;
  const [{ x: aX, y: aY }, { x: bX, y: bY }, { x: cX, y: cY }] = sides;
  const least = innerRadius * innerRadius;
  const most = radius * radius;
  const sidesNeeded = wide ? 1 : 3;
  let total = 0;
  for (let index = 0; index < xs.length; index++) {
    const x = xs[index] - originX;
    const y = ys[index] - originY;
    const squared = x * x + y * y;
    const sidesHeld = +(aX * x + aY * y >= 0) + +(bX * x + bY * y >= 0) + +(cX * x + cY * y >= 0);
    found[total] = index;
    total += +(squared <= most) & +(squared >= least) & +(sidesHeld >= sidesNeeded);
  }
  return total;
};

function fastestSelect(): SelectPoints {
  try {
    return startKernel();
  } catch {
    return selectInJavaScript;
  }
}

/** Room for this many indices is kept between calls. */
const KEPT_ROOM = 1 << 20;

let select: SelectPoints | undefined;
let room: Uint32Array | undefined;

/**
 * The indices, ascending, of the points (xs[i], ys[i]) that `sectorContains` would accept. A point with a NaN is in no
 * sector. It uses WebAssembly SIMD where that is allowed, and gives the same answers where it is not.
 */
export function pointsInSector(sector: Sector, xs: Float64Array, ys: Float64Array): Uint32Array {
  const fan = fanOf(readSector(sector));
  if (!(xs instanceof Float64Array)) refuse('xs', 'a Float64Array', xs);
  if (!(ys instanceof Float64Array)) refuse('ys', 'a Float64Array', ys);
  if (ys.length !== xs.length) refuse('ys.length', `that of xs, ${xs.length}`, ys.length);
  const found = room && room.length >= xs.length ? room : new Uint32Array(xs.length);
  if (found.length <= KEPT_ROOM) room = found;
  select ??= fastestSelect();
  return found.slice(0, select(fan, xs, ys, found));
}
