import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decompose } from '../../../lib/geometry/decompose.ts';
import { areaOf, tidyRing } from '../../../lib/geometry/ring.ts';
import { sweepTriangles } from '../../../lib/geometry/sweep-triangles.ts';
import { KINDS, toward, vec } from '../../support/geometry.ts';

const polar = (length, radiusAt) =>
  tidyRing(Array.from({ length }, (_, index) => toward(vec(0, 0), (2 * Math.PI * index) / length, radiusAt(index))));

const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
const meet = (a, b, c, d) => side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;

/** A ring through all the points, by reversing stretches between edges that meet. Undefined if some always do. */
function untangled(points) {
  const ring = [...points];
  const findMeeting = () => {
    for (let a = 0; a < ring.length; a++) {
      for (let b = a + 2; b < ring.length - +(a === 0); b++) {
        if (meet(ring[a], ring[a + 1], ring[b], ring[(b + 1) % ring.length])) return [a, b];
      }
    }
  };
  for (let round = 0; round < 200; round++) {
    const [a, b] = findMeeting() ?? [];
    if (a === undefined) return tidyRing(ring);
    ring.splice(a + 1, b - a, ...ring.slice(a + 1, b + 1).reverse());
  }
}

test.each(KINDS)('on %s, the sweep tiles a ring with anticlockwise triangles', (_, { point }) => {
  fc.assert(
    fc.property(fc.array(point(12), { minLength: 4, maxLength: 24, size: 'max' }), (points) => {
      const ring = untangled(points);
      fc.pre(ring !== undefined && ring.length > 2);
      const triangles = sweepTriangles(ring);
      expect(triangles).toHaveLength(ring.length - 2);
      for (const corners of triangles) expect(areaOf(corners.map((corner) => ring[corner]))).toBeGreaterThan(0);
      // Inner sides cancel in pairs, and leave the ring.
      const sides = triangles.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]);
      const outer = sides.filter((key) => !sides.includes(key.split(' ').reverse().join(' ')));
      expect(outer.sort()).toEqual(ring.map((_, corner) => `${corner} ${(corner + 1) % ring.length}`).sort());
    }),
    { numRuns: 500 },
  );
});

test('the pieces of a long wavy ring fill it', () => {
  const ring = polar(24_000, (index) => 1000 + 200 * Math.sin((Math.PI * index) / 1000));
  const areas = decompose(ring, 'shape').pieces.all.map(({ ringCorners }) => areaOf(ringCorners.map((at) => ring[at])));
  expect(areas.reduce((sum, area) => sum + area) / areaOf(ring)).toBeCloseTo(1, 9);
});

test('a star of too many long rays is refused', () => {
  const star = polar(20_000, (index) => (index % 2 ? 1000 : 100));
  expect(() => decompose(star, 'shape')).toThrow(/^shape is too intricate/);
});

test('a long comb that touches itself is refused', () => {
  const teeth = Array.from({ length: 10_000 }, (_, index) => vec(index % 2 ? 20_000 + index : 10 + index, index));
  const comb = tidyRing([...teeth, vec(0, 10_000), vec(0, 2), vec(10, 0), vec(0, 1), vec(0, -1), vec(5, -1)]);
  expect(() => decompose(comb, 'shape')).toThrow(/^shape is too intricate/);
});
