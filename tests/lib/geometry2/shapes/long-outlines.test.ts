import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verticesOf } from '../../../../lib/geometry2/shapes/convex.ts';
import { decompose } from '../../../../lib/geometry2/shapes/decompose.ts';
import { areaOf, tidyRing } from '../../../../lib/geometry2/shapes/ring.ts';
import { testSelfIntersection } from '../../../../lib/geometry2/shapes/self-intersection.ts';
import { edgesCross, edgesOf, toward, vec, windingRound } from '../../../support/geometry.ts';

const polar = (length, radiusAt) =>
  tidyRing(Array.from({ length }, (_, index) => toward(vec(0, 0), (2 * Math.PI * index) / length, radiusAt(index))));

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
      expect(testSelfIntersection([ring]).crossing === undefined).toBe(sound);
      if (!sound) return;
      expect(areaOfPieces(ring)).toBeCloseTo(areaOf(ring), 12);
      const { rings } = decompose(ring, 'shape');
      expect(rings.reduce((sum, each) => sum + areaOf(verticesOf(each)), 0)).toBeCloseTo(areaOf(ring), 12);
    }),
    { numRuns: 3000 },
  );
});
