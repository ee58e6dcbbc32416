import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verticesOf } from '../../../../lib/geometry2/shapes/convex.ts';
import { decompose } from '../../../../lib/geometry2/shapes/decompose.ts';
import { areaOf, tidyRing } from '../../../../lib/geometry2/shapes/ring.ts';
import { testSelfIntersection } from '../../../../lib/geometry2/shapes/self-intersection.ts';
import { sweepTriangles } from '../../../../lib/geometry2/shapes/sweep-triangles.ts';
import { edgesCross, edgesOf, KINDS, side, toward, vec, windingRound } from '../../../support/geometry.ts';

const polar = (length, radiusAt) =>
  tidyRing(Array.from({ length }, (_, index) => toward(vec(0, 0), (2 * Math.PI * index) / length, radiusAt(index))));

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

const areaOfPieces = (ring) =>
  decompose(ring, 'shape').pieces.all.reduce((sum, { convex }) => sum + areaOf(verticesOf(convex)), 0);

const teeth = Array.from({ length: 20_000 }, (_, index) => vec(index % 2 ? 40_000 + index : 10 + index, index));
const retraced = Array.from({ length: 20_000 }, (_, index) => vec(index % 2 ? 20_000 - index / 2 : index / 2, 0));

test.each([
  ['a long wavy ring', polar(24_000, (index) => 1000 + 200 * Math.sin((Math.PI * index) / 1000))],
  ['a star of 10,000 long rays', polar(20_000, (index) => (index % 2 ? 1000 : 100))],
  [
    'a long comb that touches itself',
    [...teeth, vec(0, 20_000), vec(0, 2), vec(10, 0), vec(0, 1), vec(0, -1), vec(5, -1)],
  ],
  ['a ring that goes to and fro along one line', [...retraced, vec(10_000, 5), vec(0, 5)]],
])('the pieces of %s fill it', (_, points) => {
  const ring = tidyRing(points);
  expect(areaOfPieces(ring) / areaOf(ring)).toBeCloseTo(1, 9);
});

test('one crossing among 10,000 long rays is found', () => {
  const star = polar(20_000, (index) => (index % 2 ? 1000 : 100));
  [star[5001], star[5003]] = [star[5003], star[5001]];
  expect(() => decompose(star, 'shape')).toThrow(/^shape crosses itself at/);
});

test('a ring on a small grid is accepted just when no edges cross and it goes round nothing twice or backward', () => {
  const coordinate = fc.integer({ min: 0, max: 3 });
  const steps = fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 9, size: 'max' });
  // No face is so small that it has none of these points, and none of them is on an edge.
  const probes = Array.from({ length: 3600 }, (_, at) =>
    vec((at % 60) / 20 + 0.0171, Math.floor(at / 60) / 20 + 0.0113),
  );
  fc.assert(
    fc.property(steps, (pairs) => {
      const ring = tidyRing(pairs.map(([x, y]) => vec(x, y)));
      fc.pre(ring.length > 2);
      const edges = edgesOf(ring);
      const crossed = edges.some((edge) => edges.some((other) => edgesCross(edge, other)));
      const sound = !crossed && probes.every((probe) => [0, 1].includes(windingRound(ring, probe)));
      expect(testSelfIntersection(ring).crossing === undefined).toBe(sound);
      if (!sound) return;
      expect(areaOfPieces(ring)).toBeCloseTo(areaOf(ring), 12);
    }),
    { numRuns: 3000 },
  );
});
