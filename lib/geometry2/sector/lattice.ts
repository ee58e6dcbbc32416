// Scanline rasterisation of a sector: each row is a few spans, whose ends are found by bisection.

import { readCount, refuse } from '../../core/input/check.ts';
import { readSector } from '../../core/input/read-sector.ts';
import { type Fan, fanOf, holdsOffset } from '../../core/math/fan.ts';
import type { Sector } from '../../core/types/geometry2.ts';

const MAX_POINTS = 1 << 30;

/** The point test's comparisons: 0 to 2 are the sides, and these the two radii. */
const OUTER = 3;
const INNER = 4;

function compares(fan: Fan, comparison: number, column: number, y: number): boolean {
  const x = column - fan.origin.x;
  if (comparison < OUTER) return fan.sides[comparison].x * x + fan.sides[comparison].y * y >= 0;
  const squared = x * x + y * y;
  return comparison === OUTER ? squared <= fan.radius * fan.radius : squared >= fan.innerRadius * fan.innerRadius;
}

/** The first column after `from` and before `to` at which a comparison differs from that at `from`, or else `to`. */
function firstChange(fan: Fan, comparison: number, y: number, from: number, to: number): number {
  const atStart = compares(fan, comparison, from, y);
  if (compares(fan, comparison, to - 1, y) === atStart) return to;
  let same = from;
  let different = to - 1;
  while (different - same > 1) {
    const middle = (same + different) >>> 1;
    if (compares(fan, comparison, middle, y) === atStart) same = middle;
    else different = middle;
  }
  return different;
}

/**
 * Where the span that starts at `from` ends. Rounding keeps order, so each comparison changes at most once along a row
 * on each side of the origin, and bisecting the point test's own arithmetic finds the exact column.
 */
function spanEnd(fan: Fan, y: number, from: number, width: number): number {
  let end = from < fan.origin.x ? Math.min(width, Math.ceil(fan.origin.x)) : width;
  for (let comparison = 0; comparison <= INNER; comparison++) end = firstChange(fan, comparison, y, from, end);
  return end;
}

/**
 * 1 or 0 for each whole-numbered point from (0, 0) to (width - 1, height - 1), row by row, as `sectorContains` would
 * answer. Pass `out`, of width * height bytes, to reuse it.
 */
export function latticeInSector(sector: Sector, width: number, height: number, out?: Uint8Array): Uint8Array {
  const fan = fanOf(readSector(sector));
  const size = readCount(width, 'width') * readCount(height, 'height');
  if (size > MAX_POINTS) refuse('width * height', `at most ${MAX_POINTS}`, size);
  if (out !== undefined && !(out instanceof Uint8Array)) refuse('out', 'a Uint8Array', out);
  if (out !== undefined && out.length !== size) refuse('out.length', `width * height, ${size}`, out.length);
  const lattice = out ?? new Uint8Array(size);
  for (let row = 0; row < height && width > 0; row++) {
    const y = row - fan.origin.y;
    for (let from = 0; from < width; ) {
      const to = spanEnd(fan, y, from, width);
      const inside = holdsOffset(fan, from - fan.origin.x, y);
      if (inside || out) lattice.fill(inside ? 1 : 0, row * width + from, row * width + to);
      from = to;
    }
  }
  return lattice;
}
