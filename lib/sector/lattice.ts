import type { Sector } from '../geometry/types.ts';
import { readCount, refuse } from '../input/check.ts';
import { type Fan, fanOf, holdsOffset } from './fan.ts';
import { readSector } from './read-sector.ts';

const MAX_POINTS = 2 ** 30;

/** The first column after `from` and before `to` whose answer differs from that at `from`, or else `to`. */
function firstChange(from: number, to: number, test: (column: number) => boolean): number {
  const atStart = test(from);
  if (to - from < 2 || test(to - 1) === atStart) return to;
  let same = from;
  let different = to - 1;
  while (different - same > 1) {
    const middle = (same + different) >>> 1;
    if (test(middle) === atStart) same = middle;
    else different = middle;
  }
  return different;
}

/**
 * The columns at which a row may enter or leave the fan. Rounding keeps order, so each of the point test's comparisons
 * changes at most once along a row, or once on each side of the origin: bisecting the same sums finds the very column.
 */
function breaksInRow({ origin, sides, radius, innerRadius }: Fan, y: number, width: number): number[] {
  const middle = Math.min(width, Math.max(0, Math.ceil(origin.x)));
  const squared = (column: number): number => (column - origin.x) * (column - origin.x) + y * y;
  const inRange = (column: number): boolean => squared(column) <= radius * radius;
  const pastHole = (column: number): boolean => squared(column) >= innerRadius * innerRadius;
  return [
    middle,
    width,
    ...[inRange, pastHole].flatMap((test) => [firstChange(0, middle, test), firstChange(middle, width, test)]),
    ...sides.map((side) => firstChange(0, width, (column) => side.x * (column - origin.x) + side.y * y >= 0)),
  ].sort((a, b) => a - b);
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
    let from = 0;
    for (const to of breaksInRow(fan, y, width)) {
      if (to === from) continue;
      const inside = holdsOffset(fan, from - fan.origin.x, y);
      if (inside || out) lattice.fill(inside ? 1 : 0, row * width + from, row * width + to);
      from = to;
    }
  }
  return lattice;
}
