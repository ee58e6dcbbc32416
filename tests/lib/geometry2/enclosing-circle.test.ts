import fc from 'fast-check';
import { enclosingCircle } from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import { forAll, KINDS, lengthBetween, toward, vec } from '../../support/geometry.ts';

/** The best of the centres of all circles through two or three of the points. */
function slowRadius(points) {
  const centers = points.flatMap((a) =>
    points.flatMap((b) => [
      vec((a.x + b.x) / 2, (a.y + b.y) / 2),
      ...points.map((c) => {
        const [x, y, u, v] = [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y];
        const [first, second, twice] = [x * x + y * y, u * u + v * v, 2 * (x * v - y * u)];
        return vec(a.x + (v * first - y * second) / twice, a.y + (x * second - u * first) / twice);
      }),
    ]),
  );
  const radii = centers.map((center) => Math.max(...points.map((point) => lengthBetween(center, point))));
  return Math.min(...radii.filter(Number.isFinite));
}

describe('enclosingCircle', () => {
  it.each(KINDS)('is the smallest that holds all of some %s', (_, kind) => {
    forAll(500, [fc.array(kind.point(4), { minLength: 1, maxLength: 9 })], (points) => {
      const { center, radius } = enclosingCircle(points);
      expect(radius).toBeCloseTo(slowRadius(points), 11);
      expect(Math.max(...points.map((point) => lengthBetween(center, point)))).toBeCloseTo(radius, 14);
    });
  });

  it('takes 50,000 points in order round a circle, leaves them as they were, and repeats its answer', () => {
    const points = Array.from({ length: 50_000 }, (_, index) => toward(vec(0, 0), (index * Math.PI) / 25_000, 10));
    const found = enclosingCircle(Object.freeze(points.map(Object.freeze)));
    expect(found.radius).toBeCloseTo(10, 10);
    expect(enclosingCircle(points)).toEqual(found);
  });

  it('names what is wrong', () => {
    expect(() => enclosingCircle([])).toThrow(/at least one point/);
    expect(() => enclosingCircle([vec(0, 0), vec(1, Number.NaN)])).toThrow(/points\[1\]\.y/);
    expect(() => enclosingCircle(vec(0, 0))).toThrow(/points must be an array/);
  });
});
