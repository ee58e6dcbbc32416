import fc from 'fast-check';
import { collide, distance, overlaps } from 'rx-spatial/geometry';
import { describe, expect, it } from 'vitest';
import {
  body,
  box,
  capsule,
  circle,
  coreOf,
  float,
  forAll,
  hullOf,
  KINDS,
  lengthBetween,
  POINT,
  polygon,
  rescaled,
  segment,
  shifted,
  signedDistance,
  slowDistance,
  toward,
  vec,
} from '../../../support/geometry.ts';

const METHODS = ['auto', 'gjk', 'sat'];

/** The shortest way apart: from the origin to the rim of the hull of all differences between corners. */
function slowDepth(a, b) {
  const [first, second] = [coreOf(a), coreOf(b)];
  const tidy = (value) => Math.round(value * 2 ** 40) / 2 ** 40;
  const differences = first.corners.flatMap((p) => second.corners.map((q) => vec(tidy(p.x - q.x), tidy(p.y - q.y))));
  return -signedDistance({ corners: hullOf(differences), radius: first.radius + second.radius }, vec(0, 0));
}

describe.each(KINDS)('bodies of %s', (_, kind) => {
  const anyTwo = [kind.body(), kind.body()];
  const convexTwo = [kind.convexBody, kind.convexBody];

  it('are as far apart as the slow oracle says, and overlap when that is nothing', () => {
    forAll(1200, anyTwo, (a, b) => {
      const wanted = slowDistance(a, b);
      expect(distance(a, b)).toBeCloseTo(wanted, 11);
      const verdicts = [overlaps(a, b), distance(a, b) === 0, ...METHODS.map((method) => !!collide(a, b, { method }))];
      expect(verdicts).toEqual(Array(5).fill(wanted < 1e-12));
    });
  });

  it('have the same depth by GJK, by SAT and by the slow oracle', () => {
    forAll(1200, convexTwo, (a, b) => {
      const wanted = Math.max(0, slowDepth(a, b));
      for (const method of METHODS) expect(collide(a, b, { method })?.depth ?? 0).toBeCloseTo(wanted, 10);
    });
  });

  it('answer symmetrically, to the bit', () => {
    forAll(800, [...anyTwo, fc.constantFrom(...METHODS)], (a, b, method) => {
      expect([overlaps(b, a), distance(b, a)]).toEqual([overlaps(a, b), distance(a, b)]);
      const [there, back] = [collide(a, b, { method }), collide(b, a, { method })];
      expect(back?.depth).toBe(there?.depth);
      // Twins in one place cannot be told apart.
      if (!there || (lengthBetween(a.position, b.position) === 0 && a.angle === b.angle)) return;
      expect(back.normal).toEqual(vec(0 - there.normal.x, 0 - there.normal.y));
    });
  });

  it('just touch, at the contact points, once pushed by normal * depth', () => {
    forAll(1600, [...convexTwo, fc.constantFrom(...METHODS)], (a, b, method) => {
      const contact = collide(a, b, { method });
      if (!contact) return;
      const { normal, depth, points } = contact;
      expect(Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 14);
      const pushed = shifted(b, normal, depth);
      expect(slowDistance(a, shifted(pushed, normal, 1e-3))).toBeCloseTo(1e-3, 10);
      expect([1, 2]).toContain(points.length);
      for (const point of points) {
        for (const each of [a, pushed]) expect(signedDistance(coreOf(each), point)).toBeCloseTo(0, 10);
      }
    });
  });

  it('meet a concave body on its outline, never on a seam', () => {
    forAll(1200, [kind.concaveBody, kind.body(), fc.constantFrom(...METHODS)], (a, b, method) => {
      const contact = collide(a, b, { method });
      if (!contact) return;
      const { normal, depth, points } = contact;
      expect(Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 12);
      expect(depth).toBeCloseTo(collide(a, b).depth, 10);
      for (const point of points) {
        for (const each of [a, shifted(b, normal, depth)])
          expect(signedDistance(coreOf(each), point)).toBeCloseTo(0, 9);
      }
    });
  });

  it('push out of a concave body in a direction that leaves it', () => {
    forAll(800, [kind.concaveBody, kind.convexBody], (concave, other) => {
      const { normal, points = [] } = collide(concave, other) ?? {};
      for (const { x, y } of points) {
        expect(signedDistance(coreOf(concave), vec(x + 1e-6 * normal.x, y + 1e-6 * normal.y))).toBeGreaterThan(-1e-12);
      }
    });
  });

  it('answer alike at any scale', () => {
    forAll(400, [...convexTwo, fc.constantFrom(2 ** -40, 2 ** -10, 2 ** 20, 2 ** 45)], (a, b, scale) => {
      const [first, second] = [rescaled(a, scale), rescaled(b, scale)];
      expect(overlaps(first, second)).toBe(overlaps(a, b));
      expect(distance(first, second) / scale).toBeCloseTo(distance(a, b), 12);
      expect((collide(first, second)?.depth ?? 0) / scale).toBeCloseTo(collide(a, b)?.depth ?? 0, 12);
    });
  });
});

describe('collide', () => {
  it('agrees by GJK and SAT on polygons of many corners', () => {
    const oval = fc
      .tuple(fc.integer({ min: 10, max: 200 }), float(0.01, 3), float(-3, 3), float(0, 7))
      .map(([count, height, x, angle]) => {
        const points = Array.from({ length: count }, (_, index) => toward(vec(0, 0), (2 * Math.PI * index) / count, 2));
        return body({ type: 'polygon', points: points.map(({ x, y }) => vec(x, y * height)) }, x, 0, angle);
      });
    forAll(200, [oval, oval], (a, b) => {
      const [byGjk, bySat] = ['gjk', 'sat'].map((method) => collide(a, b, { method })?.depth ?? -1);
      expect(byGjk).toBeCloseTo(bySat, 11);
      expect(distance(a, b)).toBeCloseTo(slowDistance(a, b), 11);
    });
  });

  it.each(METHODS)('gives both ends of a shared edge by %s', (method) => {
    expect(collide(body(box(4, 2)), body(box(2, 2), 2, 1.5), { method })).toEqual({
      normal: vec(0, 1),
      depth: 0.5,
      points: expect.arrayContaining([vec(1, 1), vec(2, 1)]),
    });
    expect(collide(body(capsule(4, 1)), body(capsule(2, 1), 0, 2), { method }).points).toHaveLength(2);
  });

  it.each([-4, -3, -2, -1, 0, 1, 2, 3, 4, 1001])('touches the outline of a box turned by %d quarters', (quarters) => {
    const [x, y] = quarters % 2 === 0 ? [2, 1] : [1, 2];
    const turned = body(box(4, 2), 0, 0, (quarters * Math.PI) / 2);
    for (const [alongX, alongY] of [
      [1, 1],
      [-1, 1],
      [1, 0],
      [0, -1],
      [-1, -0.5],
    ]) {
      expect(collide(turned, body(POINT, alongX * x, alongY * y))?.depth).toBe(0);
      expect(overlaps(turned, body(POINT, alongX * x * (1 + 1e-12), alongY * y * (1 + 1e-12)))).toBe(false);
    }
  });

  it('sees a shape that was changed since the last call', () => {
    const [ball, triangle] = [circle(1), polygon([0, 0], [1, 0], [0, 1])];
    const far = body(POINT, 3, 0);
    expect([overlaps(body(ball), far), overlaps(body(triangle), far)]).toEqual([false, false]);
    ball.radius = 3;
    triangle.points[1].x = 3;
    expect([overlaps(body(ball), far), overlaps(body(triangle), far)]).toEqual([true, true]);
  });

  it.each([
    [undefined, /a is missing/],
    [{ position: vec(0, 0) }, /a\.shape is missing/],
    [{ shape: POINT }, /a\.position is missing/],
    [body({ type: 'square' }), /a\.shape\.type must be one of .*"square"/],
    [body(circle(-1)), /a\.shape\.radius must be zero or more/],
    [body(box(1, '2')), /a\.shape\.height must be a finite number/],
    [body(segment(0, 0, Infinity, 0)), /a\.shape\.to\.x must be a finite number/],
    [body(polygon()), /a\.shape\.points must hold 1 to 100000 points/],
    [body(polygon([0, 0], [1, Number.NaN])), /a\.shape\.points\[1\]\.y/],
    [body(POINT, 1e16), /a\.position\.x must be within/],
    [body(POINT, 0, 0, Number.NaN), /a\.angle/],
  ])('names what is wrong with %j', (bad, message) => {
    for (const ask of [overlaps, distance, collide]) expect(() => ask(bad, body(POINT))).toThrow(message);
  });

  it('refuses an unknown method', () => {
    expect(() => collide(body(POINT), body(POINT), { method: 'epa' })).toThrow(/method must be one of/);
  });
});
