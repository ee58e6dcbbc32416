import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SpatialHash } from '../../../lib/interest/spatial-hash.ts';

const CAPACITY = 40;

test.each([2, 3])('a search in %d dimensions finds each point in a box once, and none that was removed', (axes) => {
  const along = fc.oneof(fc.integer({ min: -8, max: 8 }), fc.double({ min: -8, max: 8, noNaN: true }));
  const point = fc.array(along, { minLength: axes, maxLength: axes });
  const move = fc.tuple(fc.nat(CAPACITY - 1), fc.option(point));
  const cellSize = fc.constantFrom(0.1, 1, 3, 100);
  const property = fc.property(
    fc.array(move, { size: 'large' }),
    point,
    fc.nat(4),
    cellSize,
    (moves, low, side, cell) => {
      const grid = new SpatialHash(axes, cell, CAPACITY);
      const points = new Map();
      for (const [slot, to] of moves) {
        points.set(slot, to);
        if (to) grid.place(slot, Float64Array.from(to), 0);
        else grid.remove(slot);
      }
      const out = new Int32Array(CAPACITY);
      const box = Float64Array.of(...low, ...low.map((least) => least + side));
      const found = [...out.subarray(0, grid.collect(box, 1, out, 0))];
      const isInside = (at) => at?.every((along, axis) => box[axis] - 1 <= along && along <= box[axes + axis] + 1);
      expect([...new Set(found)].filter((slot) => points.get(slot))).toEqual(found);
      expect(found).toEqual(expect.arrayContaining([...points.keys()].filter((slot) => isInside(points.get(slot)))));
    },
  );
  fc.assert(property, { numRuns: 200 });
});
